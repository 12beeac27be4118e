#include "reports/markdown.hpp"

#include <fmt/format.h>

#include "reports/coverage_wording.hpp"
#include "reports/notation.hpp"
#include "reports/text.hpp"
#include "reports/transcript.hpp"
#include "reports/wording.hpp"

namespace kinghunt {
namespace {

constexpr std::string_view MARKUP = "\\`*_[]<>|~&$#@";

std::string escaped(std::string_view text) {
  std::string plain;
  for (const char letter : printable(text)) {
    const bool starts_link =
        (letter == '/' && plain.ends_with(':')) || (letter == '.' && plain.ends_with("www"));
    if (starts_link || MARKUP.contains(letter)) plain += '\\';
    plain += letter;
  }
  return plain;
}

std::string overview(const Result& result, const Changes& changes) {
  std::string text = fmt::format("## {}: {} {}\n\n{}\n\n", headline_verdict(result, changes),
                                 escaped(subject(result)), finding(result), claim(result));
  for (const std::string& note : notes(result)) text += "> " + escaped(note) + "\n\n";
  text += "| | | |\n|---|--:|---|\n";
  for (const auto& [label, value, detail] : facts(result)) {
    text += fmt::format("| {} | **{}** | {} |\n", label, value, escaped(detail));
  }
  return text;
}

std::string baseline_section(const Changes& changes) {
  if (changes.empty()) return "";
  std::string text = fmt::format("\n### {}\n\n", baseline_heading(changes));
  for (const Change& change : changes) {
    text += fmt::format("- {}: {}{}\n", change.subject, escaped(change.text),
                        change.worse ? " **(worse)**" : "");
  }
  return text;
}

// An indented block, since no text can close one early.
std::string counterexample_section(const Result& result) {
  const Counterexample* example = result.tally.counterexample();
  if (example == nullptr) return "";
  return fmt::format("\n### Counterexample\n\n`{}`: {}\n\n{}", name_of(example->kind),
                     escaped(cause_text(result, *example)), indented(transcript(example->game), 4));
}

std::string failure_section(const Result& result) {
  std::string rows;
  for (const FailureGroup* group : counted_failures(result)) {
    rows += fmt::format("| `{}` | {} | {} | {} | `{}` |\n", name_of(group->example.kind),
                        escaped(group->rule), with_commas(group->starts),
                        escaped(share_of(result, *group)), to_text(group->example.game.start));
  }
  if (rows.empty()) return "";
  return "\n### Losing starts\n\n| Kind | Rule | Starts | Share | Smallest example |\n"
         "|---|---|--:|--:|---|\n" +
         rows;
}

std::string next_step_section(const std::vector<NextStep>& steps) {
  std::string text = steps.empty() ? "" : "\n### What to run next\n";
  for (const auto& [purpose, command] : steps) {
    text += fmt::format("\n{}:\n\n    {}\n", escaped(purpose), printable(command));
  }
  return text;
}

std::string rule_section(const Result& result) {
  if (!has_rule_coverage(result)) return "";
  std::string rows;
  for (std::size_t i = 0; i < result.player.rules.size(); ++i) {
    const Rule& rule = result.player.rules[i];
    const std::uint64_t fired = use_of_rule(result, i).fired;
    rows += fmt::format(
        "| {} | {} | {} |\n", escaped(rule.name), rule.line,
        fired != 0 ? with_commas(fired) : fmt::format("**{}**", silent_rule_label(result)));
  }
  return fmt::format("\n### Rule coverage\n\n| Rule | Line | Fired |\n|---|--:|--:|\n{}\n{}\n",
                     rows, COVERAGE_METHOD);
}

}  // namespace

std::string to_markdown(const Result& result, const Changes& changes) {
  return overview(result, changes) + baseline_section(changes) +
         next_step_section(result.run.next_steps) + counterexample_section(result) +
         failure_section(result) + rule_section(result);
}

}  // namespace kinghunt
