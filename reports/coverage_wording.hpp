// What the reports say about the rules that a strategy fired and the lines that a program reached.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "reports/result.hpp"

namespace kinghunt {

// Whether the player names its rules, and the run got far enough to count them.
bool has_rule_coverage(const Result& result);
RuleUse use_of_rule(const Result& result, std::size_t rule);
// Only a complete proof shows that a rule never fires.
std::string_view silent_rule_label(const Result& result);

// The lines with code that no game reached, as ranges that span only lines without code.
struct LineRange {
  int first;
  int last;
};
std::vector<LineRange> unreached_lines(const Result& result);
std::string to_text(LineRange range);  // "7", "7-9"
// Only a complete proof shows that a line is dead code.
std::string_view unreached_line_label(const Result& result);
// What it means that a line was not reached.
std::string line_coverage_method(const Result& result);

inline constexpr std::string_view COVERAGE_METHOD =
    "A rule counts once for each oriented start whose first move it chooses, and once for each "
    "reply that it answers from each distinct later state. From the first radius with a losing "
    "start, only first moves count, and only with --all.";

}  // namespace kinghunt
