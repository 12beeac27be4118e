#include "reports/grades.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <span>
#include <sstream>
#include <utility>

#include "reports/text.hpp"
#include "reports/wording.hpp"

namespace kinghunt {
namespace {

// A compiler's output may begin with a heading or a warning.
std::string first_error_line(const std::string& error) {
  std::istringstream lines(error);
  for (std::string line; std::getline(lines, line);) {
    for (const char* mark : {"error:", "Error:", "Fatal:"}) {
      if (line.contains(mark)) return line;
    }
  }
  return error.substr(0, error.find('\n'));
}

std::string cell_of(const std::optional<int>& number) {
  return number ? std::to_string(*number) : "";
}

std::string cell_of(const TestOutcome& outcome) {
  if (!outcome.played) return "";
  return std::string(outcome.failure ? name_of(*outcome.failure) : "ok");
}

std::ptrdiff_t count_verdict(const Grades& grades, std::string_view verdict) {
  return std::ranges::count(grades.solutions, verdict, verdict_name);
}

}  // namespace

std::string_view verdict_name(const Grade& grade) {
  if (!grade.error.empty()) return "error";
  if (!grade.result || checked_nothing(*grade.result)) return "unchecked";
  return name_of(grade.result->verdict);
}

std::string grade_detail(const Grade& grade) {
  if (!grade.result) return first_error_line(grade.error);
  const Counterexample* example = grade.result->tally.counterexample();
  return example != nullptr ? example->cause : grade.result->reason;
}

std::optional<int> grade_points(const Grades& grades, std::size_t solution) {
  if (!grades.writes_tests) return std::nullopt;
  int points = 0;
  for (std::size_t group = 0; group < TEST_GROUPS.size(); ++group) {
    std::vector<TestOutcome> outcomes;
    for (const JuryTest& test : grades.tests) {
      if (std::cmp_equal(test.group, group + 1)) outcomes.push_back(test.outcomes.at(solution));
    }
    if (std::ranges::any_of(outcomes, [](const TestOutcome& o) { return o.failure.has_value(); }))
      continue;
    if (outcomes.empty() || !std::ranges::all_of(outcomes, &TestOutcome::played))
      return std::nullopt;
    points += TEST_GROUPS.at(group).points;
  }
  return points;
}

std::string test_file_name(const Grades& grades, std::size_t test) {
  return fmt::format("{:0{}}.in", test + 1, grades.tests.size() < 100 ? 2 : 3);
}

TextTable solution_table(const Grades& grades) {
  TextTable table{{"number", "file", "verdict", "kind", "proved_radius", "longest_seen", "seconds",
                   "points", "report", "detail"}};
  for (std::size_t i = 0; i < grades.solutions.size(); ++i) {
    const Grade& grade = grades.solutions[i];
    std::vector<std::string> row{std::to_string(i + 1), printable(grade.file),
                                 std::string(verdict_name(grade))};
    if (const std::optional<Result>& result = grade.result) {
      const Counterexample* example = result->tally.counterexample();
      row.insert(row.end(),
                 {std::string(example != nullptr ? name_of(example->kind) : ""),
                  std::to_string(result->proved_radius), std::to_string(longest_seen(*result)),
                  fmt::format("{:.1f}", result->run.seconds)});
    } else {
      row.insert(row.end(), 4, "");
    }
    row.insert(row.end(), {cell_of(grade_points(grades, i)), printable(grade.report),
                           printable(grade_detail(grade))});
    table.push_back(std::move(row));
  }
  return table;
}

TextTable test_table(const Grades& grades) {
  TextTable table{{"test", "group", "origin", "builtin_moves"}};
  for (const Grade& grade : grades.solutions) table[0].push_back(printable(grade.file));
  for (std::size_t i = 0; i < grades.tests.size(); ++i) {
    const JuryTest& test = grades.tests[i];
    std::vector<std::string> row{
        grades.writes_tests ? test_file_name(grades, i) : std::to_string(i + 1),
        grades.writes_tests ? std::to_string(test.group) : "", printable(test.origin),
        cell_of(test.builtin_moves)};
    for (const TestOutcome& outcome : test.outcomes) row.push_back(cell_of(outcome));
    table.push_back(std::move(row));
  }
  return table;
}

std::string grades_summary(const Grades& grades) {
  std::vector<std::string> parts;
  for (const char* verdict : {"proved", "refuted", "incomplete", "unchecked", "error"}) {
    if (const auto count = count_verdict(grades, verdict)) {
      parts.push_back(fmt::format("{} {}", count, verdict));
    }
  }
  return fmt::format("{}: {}.", counted(grades.solutions.size(), "solution"),
                     fmt::join(parts, ", "));
}

std::vector<std::string> grades_notes(const Grades& grades) {
  constexpr std::size_t MOST_NAMED = 10;
  std::vector<std::string> all = grades.warnings;
  if (count_verdict(grades, "incomplete") != 0) {
    all.emplace_back("incomplete: no lost game was found, but there is no proof.");
  }
  if (count_verdict(grades, "unchecked") != 0) {
    all.emplace_back("unchecked: no search of it played a game, so nothing is known.");
  }
  if (const std::size_t count = grades.ignored.size()) {
    const auto named = std::span(grades.ignored).first(std::min(count, MOST_NAMED));
    all.push_back(fmt::format(
        "Not graded, as they are not solutions in a known language: {}{}", fmt::join(named, ", "),
        count > MOST_NAMED ? fmt::format(" and {} more", count - MOST_NAMED) : ""));
  }
  return all;
}

}  // namespace kinghunt
