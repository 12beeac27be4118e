#include "reports/coverage_wording.hpp"

#include <fmt/format.h>

#include "reports/wording.hpp"

namespace kinghunt {

bool has_rule_coverage(const Result& result) {
  return !result.player.rules.empty() && has_counts(result);
}

RuleUse use_of_rule(const Result& result, std::size_t rule) {
  return rule < result.tally.rule_uses.size() ? result.tally.rule_uses[rule] : RuleUse{};
}

std::string_view silent_rule_label(const Result& result) {
  return is_whole_proof(result) ? "never fired" : "not seen";
}

std::vector<LineRange> unreached_lines(const Result& result) {
  std::vector<LineRange> ranges;
  bool extends = false;
  for (const auto& [line, reached] : result.tally.lines) {
    if (!reached && !extends) ranges.push_back({line, line});
    if (!reached) ranges.back().last = line;
    extends = !reached;
  }
  return ranges;
}

std::string to_text(LineRange range) {
  return range.first == range.last ? std::to_string(range.first)
                                   : fmt::format("{}-{}", range.first, range.last);
}

std::string_view unreached_line_label(const Result& result) {
  if (!is_whole_proof(result)) return "not reached";
  return result.player.certified ? "dead code in the submission" : "dead code";
}

std::string line_coverage_method(const Result& result) {
  if (!is_whole_proof(result)) {
    return "No game of this run reached these lines. A game that it did not play still may.";
  }
  return fmt::format("No game{} from a start within radius {} reaches these lines.",
                     result.player.certified ? " of the submission" : "", result.radius);
}

}  // namespace kinghunt
