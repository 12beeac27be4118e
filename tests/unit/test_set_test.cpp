// How kinghunt grade chooses its tests and scores them.
#include "verifier/grade/test_set.hpp"

#include <algorithm>
#include <set>

#include "reports/grade_formats.hpp"
#include "reports/notation.hpp"
#include "strategy/rules.hpp"
#include "tests/support/catch.hpp"
#include "verifier/referee/random_starts.hpp"

using namespace kinghunt;

namespace {

// A letter for each solution: x if it fails the test, . if it passes, and a blank if not played.
JuryTest test_with(const std::string& marks, int group = 0) {
  JuryTest test{.origin = marks, .group = group};
  for (const char mark : marks) {
    test.outcomes.push_back(
        {mark != ' ', mark == 'x' ? std::optional(Failure::CRASH) : std::nullopt});
  }
  return test;
}

}  // namespace

TEST_CASE("66 tests are distinct, legal and in the statement's groups from easy to hard",
          "[grade]") {
  std::vector<JuryTest> tests;
  add_spread_tests(tests, 66, {});
  assign_groups(tests);
  std::set<std::string> starts;
  for (const JuryTest& test : tests) {
    CHECK(is_legal_start(relative(test.script.start)));
    CHECK(radius_of(test.script.start) <= 10);
    starts.insert(to_text(test.script.start));
  }
  CHECK(starts.size() == 66);
  CHECK(std::ranges::count(tests, 1, &JuryTest::group) == 13);
  CHECK(std::ranges::count(tests, 2, &JuryTest::group) == 13);
  CHECK(std::ranges::is_sorted(tests, {}, &JuryTest::builtin_moves));
  CHECK(tests[12].builtin_moves < 10);
  CHECK(tests[65].builtin_moves > 22);
}

TEST_CASE("no test is made that the built-in strategy loses", "[grade]") {
  std::vector<JuryTest> tests;
  add_spread_tests(tests, 5, {.radius = 3, .max_moves = 4});
  CHECK(tests.size() == 5);
  for (const JuryTest& test : tests) CHECK(test.script.replies.size() < 4);
}

TEST_CASE("when tests are few, those that fail other solutions are kept", "[grade]") {
  std::vector tests{test_with("x..."), test_with("xx.."), test_with("xxx."), test_with("...x")};
  keep_most_telling(tests, 2);
  REQUIRE(tests.size() == 2);
  CHECK(tests[0].origin == "xxx.");
  CHECK(tests[1].origin == "...x");
}

TEST_CASE("a group scores only if all of its tests are played and won", "[grade]") {
  const Grades grades{.tests = {test_with("....", 1), test_with(".x..", 2), test_with("..x ", 3),
                                test_with(".. .", 3)},
                      .writes_tests = true};
  CHECK(grade_points(grades, 0) == 100);
  CHECK(grade_points(grades, 1) == 80);
  CHECK(grade_points(grades, 2) == 40);
  CHECK_FALSE(grade_points(grades, 3).has_value());
}

TEST_CASE("a spreadsheet reads every cell as text", "[grade]") {
  CHECK(to_csv({{"=1+1", "@a", "-2", "a,\"b\"", "a;b", "Лёша", ""}}) ==
        "\uFEFF'=1+1,'@a,'-2,\"a,\"\"b\"\"\",\"a;b\",Лёша,\r\n");
}
