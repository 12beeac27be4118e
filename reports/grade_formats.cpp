#include "reports/grade_formats.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <boost/algorithm/string/replace.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <boost/nowide/convert.hpp>
#include <nlohmann/json.hpp>
#include <span>

#include "reports/html.hpp"
#include "reports/notation.hpp"
#include "reports/text.hpp"

namespace kinghunt {
namespace {

using GradeJson = nlohmann::ordered_json;

enum SolutionColumn : std::size_t {
  NUMBER,
  NAME,
  VERDICT,
  KIND,
  RADIUS,
  LONGEST,
  SECONDS,
  POINTS,
  REPORT,
  DETAIL
};
constexpr std::size_t TEST_COLUMNS = 4;  // Before those of the solutions.

std::size_t letters_in(const std::string& text) { return boost::nowide::widen(text).size(); }

// Columns that are empty below the header are left out.
std::string aligned(const TextTable& table) {
  std::vector<std::string> lines(table.size());
  for (std::size_t column = 0; column < table[0].size(); ++column) {
    std::size_t width = 0;
    for (std::size_t row = 1; row < table.size(); ++row) {
      width = std::max(width, letters_in(table[row][column]));
    }
    if (width == 0) continue;
    width = std::max(width, letters_in(table[0][column]));
    for (std::size_t row = 0; row < table.size(); ++row) {
      const std::string& cell = table[row][column];
      lines[row] += cell + std::string(width + 2 - letters_in(cell), ' ');
    }
  }
  std::string text;
  for (const std::string& line : lines) text += boost::trim_right_copy(line) + '\n';
  return text;
}

// The numbers of the tests that a solution fails, such as "1-3, 7".
std::string failed_tests(const Grades& grades, std::size_t solution) {
  const auto fails = [&](std::size_t test) {
    return test < grades.tests.size() &&
           grades.tests[test].outcomes.at(solution).failure.has_value();
  };
  std::vector<std::string> ranges;
  for (std::size_t test = 0; test < grades.tests.size(); ++test) {
    if (!fails(test)) continue;
    const std::size_t first = test;
    while (fails(test + 1)) ++test;
    ranges.push_back(first == test ? std::to_string(first + 1)
                                   : fmt::format("{}-{}", first + 1, test + 1));
  }
  return fmt::to_string(fmt::join(ranges, ", "));
}

template <class Value>
GradeJson or_null(const std::optional<Value>& value) {
  return value ? GradeJson(*value) : GradeJson();
}

GradeJson solution_json(const Grades& grades, std::size_t solution) {
  const Grade& grade = grades.solutions[solution];
  const Result* result = grade.result ? &*grade.result : nullptr;
  const Counterexample* example = result != nullptr ? result->tally.counterexample() : nullptr;
  return {{"file", grade.file},
          {"verdict", verdict_name(grade)},
          {"kind", example != nullptr ? GradeJson(name_of(example->kind)) : GradeJson()},
          {"proved_radius", result != nullptr ? result->proved_radius : 0},
          {"longest_seen", result != nullptr ? longest_seen(*result) : 0},
          {"seconds", result != nullptr ? result->run.seconds : 0},
          {"points", or_null(grade_points(grades, solution))},
          {"report", grade.report},
          {"detail", grade_detail(grade)}};
}

GradeJson test_json(const Grades& grades, std::size_t index) {
  const JuryTest& test = grades.tests[index];
  GradeJson json{{"file", grades.writes_tests ? GradeJson("tests/" + test_file_name(grades, index))
                                              : GradeJson()},
                 {"group", test.group},
                 {"origin", test.origin},
                 {"builtin_moves", or_null(test.builtin_moves)},
                 {"input", judge_input(test.script)},
                 {"outcomes", GradeJson::array()}};
  for (const auto& [played, failure, moves] : test.outcomes) {
    json["outcomes"].push_back(played ? GradeJson(failure ? name_of(*failure) : "ok")
                                      : GradeJson());
  }
  return json;
}

std::string link(const std::string& path, const std::string& text) {
  if (path.empty()) return html_text(text);
  std::string address;
  for (const char byte : path) {
    const bool plain =
        std::isalnum(static_cast<unsigned char>(byte)) != 0 || byte == '/' || byte == '.';
    address +=
        plain ? std::string(1, byte) : fmt::format("%{:02X}", static_cast<unsigned char>(byte));
  }
  return fmt::format(R"(<a href="{}">{}</a>)", address, html_text(text));
}

std::string solution_rows(const Grades& grades) {
  const TextTable table = solution_table(grades);
  std::string rows;
  for (std::size_t i = 0; i < grades.solutions.size(); ++i) {
    const std::vector<std::string>& row = table[i + 1];
    rows += fmt::format(
        R"(<tr class="{0}"><td class="number">{1}<td class="file">{2}<td><b>{0}</b> {3})"
        R"(<p class="aside">{4}</p>)",
        row[VERDICT], row[NUMBER], link(grades.solutions[i].report, grades.solutions[i].file),
        row[KIND], html_text(row[DETAIL]));
    for (const std::size_t column : {RADIUS, LONGEST, SECONDS, POINTS}) {
      rows += R"(<td class="number">)" + row[column];
    }
    rows += '\n';
  }
  return rows;
}

std::string test_rows(const Grades& grades) {
  const TextTable table = test_table(grades);
  std::string rows;
  for (std::size_t i = 0; i < grades.tests.size(); ++i) {
    const std::vector<std::string>& row = table[i + 1];
    rows += fmt::format("<tr><td>{}<td>{}<td>{}<td><code>{}</code><td>{}",
                        link(grades.writes_tests ? "tests/" + row[0] : "", row[0]), row[1],
                        html_text(row[2]), to_text(grades.tests[i].script.start), row[3]);
    for (const std::string& cell : std::span(row).subspan(TEST_COLUMNS)) {
      rows += cell.empty()   ? R"(<td class="mark">)"
              : cell == "ok" ? R"(<td class="mark won">·)"
                             : fmt::format(R"(<td class="mark lost" title="{}">✕)", cell);
    }
    rows += '\n';
  }
  return rows;
}

}  // namespace

std::string grades_terminal(const Grades& grades, const std::filesystem::path& out) {
  TextTable table = solution_table(grades);
  table[0] = {"#", "File", "Verdict", "Loss", "Radius", "Longest", "Time, s", "Points", "Report"};
  TextTable failures{{"#", "File", "Fails tests"}};
  std::string errors;
  for (std::size_t i = 0; i < grades.solutions.size(); ++i) {
    const Grade& grade = grades.solutions[i];
    std::vector<std::string>& row = table[i + 1];
    if (!grade.report.empty()) row[REPORT] = printable((out / grade.report).string());
    if (!grade.error.empty()) errors += fmt::format("{}: {}\n", row[NAME], row[DETAIL]);
    if (const std::string failed = failed_tests(grades, i);
        grades.writes_tests && !failed.empty()) {
      failures.push_back({row[NUMBER], row[NAME], failed});
    }
  }
  std::string text = aligned(table);
  if (failures.size() > 1) text += '\n' + aligned(failures);
  if (!errors.empty()) text += '\n' + errors;
  text += '\n' + grades_summary(grades) + '\n';
  for (const std::string& note : grades_notes(grades)) text += printable(note) + '\n';
  return text;
}

std::string grades_json(const Grades& grades) {
  GradeJson json{{"format", 1},
                 {"radius", grades.radius},
                 {"max_moves", grades.max_moves},
                 {"solutions", GradeJson::array()},
                 {"tests", GradeJson::array()},
                 {"ignored", grades.ignored},
                 {"warnings", grades.warnings}};
  for (std::size_t i = 0; i < grades.solutions.size(); ++i) {
    json["solutions"].push_back(solution_json(grades, i));
  }
  for (std::size_t i = 0; i < grades.tests.size(); ++i)
    json["tests"].push_back(test_json(grades, i));
  return json.dump(2, ' ', false, GradeJson::error_handler_t::replace) + '\n';
}

std::string grades_html(const Grades& grades) {
  std::string notes;
  for (const std::string& note : grades_notes(grades)) notes += "<li>" + html_text(note);
  std::string numbers;
  for (std::size_t i = 0; i < grades.solutions.size(); ++i) {
    const Grade& grade = grades.solutions[i];
    numbers += fmt::format(R"(<th class="mark" title="{}">{})", html_text(grade.file),
                           link(grade.report, std::to_string(i + 1)));
  }
  return fmt::format(fmt::runtime(page_assets({"grades.html"})),
                     fmt::arg("style", page_assets({"page.css", "grades.css"})),
                     fmt::arg("summary", grades_summary(grades)), fmt::arg("radius", grades.radius),
                     fmt::arg("max_moves", grades.max_moves), fmt::arg("notes", notes),
                     fmt::arg("points", grades.writes_tests ? "Points" : ""),
                     fmt::arg("group", grades.writes_tests ? "Group" : ""),
                     fmt::arg("solutions", solution_rows(grades)),
                     fmt::arg("no_tests", grades.tests.empty() ? "hidden" : ""),
                     fmt::arg("numbers", numbers), fmt::arg("tests", test_rows(grades)));
}

std::string to_csv(const TextTable& table) {
  std::string text = "\uFEFF";  // Without it, Excel assumes the system's code page.
  for (std::vector<std::string> row : table) {
    for (std::string& cell : row) {
      if (cell.find_first_of("=+-@ ") == 0) cell.insert(0, "'");
      if (cell.find_first_of(",;\"") != std::string::npos) {
        cell = fmt::format("\"{}\"", boost::replace_all_copy(cell, "\"", "\"\""));
      }
    }
    text += fmt::format("{}\r\n", fmt::join(row, ","));
  }
  return text;
}

}  // namespace kinghunt
