// What `kinghunt grade` found, as plain data, and the tables that its reports are made from.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "reports/result.hpp"

namespace kinghunt {

// The statement's three groups of tests. A group scores only if all of its games are won.
struct TestGroup {
  int tests;
  int points;
};
inline constexpr std::array<TestGroup, 3> TEST_GROUPS = {{{13, 20}, {13, 20}, {40, 60}}};

// How one solution did on one test.
struct TestOutcome {
  bool played = false;
  std::optional<Failure> failure;
  int moves = 0;
};

struct JuryTest {
  Game script;                        // A start and Black's replies, with no moves.
  std::string origin;                 // Such as "crowded" or "counterexample to a.cpp".
  std::optional<int> builtin_moves;   // What the built-in strategy needs from this start.
  std::vector<TestOutcome> outcomes;  // One for each solution.
  int group = 0;                      // From 1; 0 unless the test is written to a file.
};

struct Grade {
  std::string file;
  std::optional<Result> result;  // Nothing if there is an error, or if the run ended before it.
  std::string error;             // Why the file cannot be run, such as the compiler's messages.
  std::string report;            // The path of its report within the output folder, if it has one.
};

struct Grades {
  int radius = 0;
  int max_moves = 0;
  std::vector<Grade> solutions;
  // With --tests, those that are written, in order. Otherwise the distinct counterexamples.
  std::vector<JuryTest> tests;
  bool writes_tests = false;
  std::vector<std::string> ignored;   // Files in the folders that are not solutions.
  std::vector<std::string> warnings;  // Each says why the run did less than was asked.
};

// "proved", "refuted" or "incomplete", or else "error" or "unchecked".
std::string_view verdict_name(const Grade& grade);
// The cause of the loss, the reason for no verdict, or the first line of the error.
std::string grade_detail(const Grade& grade);
// Nothing unless tests are written and the outcome of each group is known.
std::optional<int> grade_points(const Grades& grades, std::size_t solution);

std::string test_file_name(const Grades& grades, std::size_t test);  // "07.in"

// A header, then rows of the same length. Every cell is printable.
using TextTable = std::vector<std::vector<std::string>>;
TextTable solution_table(const Grades& grades);
// A row for each test, which ends in a cell for each solution: "ok", the kind of loss, or empty.
TextTable test_table(const Grades& grades);

std::string grades_summary(const Grades& grades);  // "12 solutions: 2 proved, 10 refuted."
// What a reader must know to read the tables rightly.
std::vector<std::string> grades_notes(const Grades& grades);

}  // namespace kinghunt
