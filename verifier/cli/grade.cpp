// kinghunt grade: one table for many solutions, a report for each, and the jury's tests.
#include "verifier/grade/grade.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iostream>
#include <set>
#include <utility>

#include "reports/grade_formats.hpp"
#include "reports/input_error.hpp"
#include "reports/notation.hpp"
#include "reports/text.hpp"
#include "verifier/cli/commands.hpp"
#include "verifier/cli/report_files.hpp"
#include "verifier/cli/verify.hpp"
#include "verifier/search/start_count.hpp"
#include "verifier/system/files.hpp"

namespace kinghunt {
namespace {

namespace fs = std::filesystem;

constexpr int MAX_TESTS = 999;
constexpr const char* TEST_TABLE = "tests.csv";

struct GradeOptions {
  std::vector<std::string> names;
  fs::path out = "kinghunt-grades";
  int tests = 0;
  Settings settings;
};

// The files in out/tests that are named as ours are.
std::vector<fs::path> numbered_tests(const fs::path& out) {
  std::vector<fs::path> files;
  std::error_code absent;
  for (const fs::directory_entry& entry : fs::directory_iterator(out / "tests", absent)) {
    const fs::path& file = entry.path();
    if (file.extension() == ".in" &&
        file.stem().string().find_first_not_of("0123456789") == std::string::npos) {
      files.push_back(file);
    }
  }
  return files;
}

// A jury may keep tests of its own there. Ours are listed in the table beside the folder.
void refuse_to_replace_other_tests(const fs::path& out) {
  const std::string table = fs::exists(out / TEST_TABLE) ? read_file(out / TEST_TABLE) : "";
  for (const fs::path& file : numbered_tests(out)) {
    if (!table.contains('\n' + file.filename().string() + ',')) {
      throw InputError(fmt::format("{} was not written by kinghunt grade; give another --out",
                                   printable(file.string())));
    }
  }
}

void write_tests(const Grades& grades, const fs::path& out) {
  for (const fs::path& file : numbered_tests(out)) fs::remove(file);
  replace_file(out / TEST_TABLE, to_csv(test_table(grades)));
  fs::create_directories(out / "tests");
  for (std::size_t i = 0; i < grades.tests.size(); ++i) {
    replace_file(out / "tests" / test_file_name(grades, i), judge_input(grades.tests[i].script));
  }
}

// Each solution has a folder named after its file, with a number if the name is taken.
void name_reports(Grades& grades) {
  std::set<fs::path> taken;
  for (Grade& grade : grades.solutions) {
    const fs::path named = "reports" / fs::path(grade.file).filename();
    fs::path folder = named;
    for (int copy = 2; !taken.insert(folder).second; ++copy) {
      folder = fmt::format("{}-{}", named.string(), copy);
    }
    if (grade.result) grade.report = folder / PAGE_FILE;
    if (!grade.error.empty()) grade.report = folder / "error.txt";
  }
}

void write_solution_report(const Grade& grade, const fs::path& out) {
  if (grade.report.empty()) return;
  const fs::path folder = (out / grade.report).parent_path();
  if (grade.result) {
    replace_reports(folder, *grade.result, {});
    fs::remove(folder / "error.txt");
  } else {
    fs::create_directories(folder);
    remove_reports(folder);
    replace_file(out / grade.report, "\uFEFF" + grade.error + '\n');  // So a browser reads UTF-8.
  }
}

int grade(const GradeOptions& options) {
  Settings settings = options.settings;
  check_settings(settings);
  if (std::cmp_greater(options.tests, count_starts(settings.radius))) {
    throw InputError(fmt::format("--tests: radius {} has only {} starts", settings.radius,
                                 count_starts(settings.radius)));
  }
  const fs::path& out = options.out;
  const SolutionFiles files = find_solutions(options.names, out);
  if (options.tests != 0) refuse_to_replace_other_tests(out);
  require_writable_folder(out);

  settings.stop = stop_on_signals();
  Grades grades =
      grade_solutions(files, settings, static_cast<std::size_t>(options.tests),
                      [](const std::string& line) { std::cerr << printable(line) << '\n'; });
  name_reports(grades);
  std::cout << grades_terminal(grades, out) << std::flush;

  // If a write fails, no earlier table is left to pass for this run's.
  for (const char* name : {"grades.json", "grades.csv", "grades.html"}) fs::remove(out / name);
  for (const Grade& solution : grades.solutions) write_solution_report(solution, out);
  if (grades.writes_tests) write_tests(grades, out);
  replace_file(out / "grades.html", grades_html(grades));
  replace_file(out / "grades.csv", to_csv(solution_table(grades)));
  replace_file(out / "grades.json", grades_json(grades));

  std::cout << "\nGrades: " << printable((out / "grades.html").string()) << '\n';
  if (grades.writes_tests) std::cout << "Tests: " << printable((out / "tests").string()) << '\n';
  return grades.warnings.empty() ? HOLDS : INCOMPLETE;
}

}  // namespace

void add_grade(Subcommand program) {
  Subcommand command =
      program.add("grade", "Verify many solutions, and write tests that fail the wrong ones",
                  "  kinghunt grade class/ --out grades --time-limit 20 --tests 66");
  GradeOptions& options = command.runs(grade);
  command.option("solutions", "", options.names, "Files, or folders of them").required();
  command.option("--out", "DIR", options.out, "Folder for the results (kinghunt-grades)");
  command.option("--tests", "N", options.tests, "Write N tests for the interactor")
      .whole_number(1, MAX_TESTS);
  add_range_options(command, options.settings);
  add_limit_options(command, options.settings);
}

}  // namespace kinghunt
