#include "reports/terminal.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "reports/text.hpp"
#include "reports/transcript.hpp"
#include "reports/wording.hpp"

namespace kinghunt {
namespace {

constexpr std::size_t COLUMNS = 80;
constexpr std::size_t MOST_GROUPS = 12;

enum class Style { BOLD = 1, DIM = 2, RED = 31, GREEN = 32, YELLOW = 33 };

Style style_of(Verdict verdict) {
  if (verdict == Verdict::REFUTED) return Style::RED;
  return verdict == Verdict::INCOMPLETE ? Style::YELLOW : Style::GREEN;
}

std::string wrapped(std::string text) {
  for (std::size_t line = 0; text.size() - line > COLUMNS;) {
    line = text.rfind(' ', line + COLUMNS);
    text.at(line++) = '\n';
  }
  return text;
}

class Screen {
 public:
  explicit Screen(bool colour) : colour_(colour) {}

  void show_verdict(const Result& result) {
    text +=
        fmt::format("{}: {}\n{}\n",
                    paint(Style::BOLD, paint(style_of(result.verdict), name_of(result.verdict))),
                    paint(Style::BOLD, printable(subject(result)) + ' ' + finding(result)),
                    paint(Style::DIM, wrapped(claim(result))));
  }

  // The smallest of each kind. Only --all finds more than one kind.
  void show_counterexamples(const Result& result, const MovesNeeded& moves_needed) {
    std::set<Failure> shown;
    for (const FailureGroup& group : result.tally.failures) {
      const Counterexample& example = group.example;
      if (!shown.insert(example.kind).second) continue;
      const bool too_slow = example.kind == Failure::TOO_LONG || example.kind == Failure::ENDLESS;
      const std::vector<Pace> pace =
          too_slow ? pace_of(example.game, moves_needed) : std::vector<Pace>{};
      text += fmt::format("\n{}: {}\n\n{}", paint(Style::RED, name_of(example.kind)),
                          printable(cause_text(result, example)),
                          indented(transcript(example.game, pace), 2));
    }
  }

  void show_failure_groups(const Result& result) {
    const std::vector<const FailureGroup*> groups = counted_failures(result);
    if (groups.empty()) return;
    text += '\n' + paint(Style::BOLD, "Losing starts by kind and rule") + '\n';
    const std::size_t width = with_commas(groups.front()->starts).size();
    for (std::size_t i = 0; i < std::min(groups.size(), MOST_GROUPS); ++i) {
      const FailureGroup& group = *groups[i];
      text += fmt::format("  {:>{}}  {:>7}  {}{}\n", with_commas(group.starts), width,
                          share_of(result, group), name_of(group.example.kind),
                          group.rule.empty() ? "" : " by \"" + printable(group.rule) + '"');
    }
    if (groups.size() > MOST_GROUPS) {
      text += fmt::format("  and {} more in the reports\n", groups.size() - MOST_GROUPS);
    }
  }

  void show_facts(const Result& result) {
    text += '\n';
    const std::vector<Fact> figures = facts(result);
    std::size_t width = 0;
    for (const Fact& fact : figures) width = std::max(width, fact.value.size());
    for (const auto& [label, value, detail] : figures) {
      row(label, detail.empty() ? value
                                : fmt::format("{:<{}}  {}", value, width,
                                              paint(Style::DIM, printable(detail))));
    }
    const std::vector<std::string> all = notes(result);
    if (!all.empty()) text += '\n';
    for (const std::string& note : all) text += printable(note) + '\n';
  }

  void show_next_steps(const std::vector<NextStep>& steps) {
    if (!steps.empty()) text += '\n';
    for (const auto& [purpose, command] : steps) {
      text +=
          fmt::format("{}:\n  {}\n", printable(purpose), paint(Style::BOLD, printable(command)));
    }
  }

  void show_changes(const Changes& changes) {
    if (changes.empty()) return;
    const Style style = any_worse(changes) ? Style::RED : Style::GREEN;
    text += '\n' + paint(style, baseline_heading(changes)) + '\n';
    for (const Change& change : changes) {
      row(change.subject,
          printable(change.text) + (change.worse ? paint(Style::RED, "  (worse)") : ""));
    }
  }

  std::string text;

 private:
  [[nodiscard]] std::string paint(Style style, std::string_view words) const {
    if (!colour_) return std::string(words);
    return fmt::format("\x1b[{}m{}\x1b[0m", static_cast<int>(style), words);
  }

  void row(std::string_view label, std::string_view value) {
    text += fmt::format("  {:<14}{}\n", label, value);
  }

  bool colour_;
};

}  // namespace

std::string to_terminal(const Result& result, const Changes& changes, bool colour,
                        const MovesNeeded& moves_needed) {
  Screen screen(colour);
  screen.show_verdict(result);
  screen.show_counterexamples(result, moves_needed);
  screen.show_failure_groups(result);
  screen.show_facts(result);
  screen.show_next_steps(result.run.next_steps);
  screen.show_changes(changes);
  return screen.text;
}

}  // namespace kinghunt
