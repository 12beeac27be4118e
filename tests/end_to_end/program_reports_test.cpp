// What a program's report says of its lines and its variables.
#include "tests/support/solution.hpp"

namespace kinghunt::test {

using nlohmann::json;

TEST_CASE("The lines that no game reaches are told from those that one start reaches",
          "[program]") {
  const json lines = verify_program(Solution{.think = R"(if (doomed)
      fputs("one start", stderr);
    if (x > 1)
      fputs("no start", stderr);)"})["lines"];
  CHECK(std::ranges::count(lines["reached"], json(Solution::THINK_LINE + 1)) == 1);
  CHECK(lines["unreached"] == json{Solution::THINK_LINE + 3});
}

TEST_CASE("A counterexample names the line that printed the losing move", "[program]") {
  const json failure = verify_program(
      Solution{.think = R"(if (rare) printf("K %d 5\n", x), fflush(stdout), scanf("%d", &x);)"})
      ["counterexample"];
  CHECK(failure["kind"] == "illegal-move");
  CHECK(failure["line"] == Solution::THINK_LINE);
}

TEST_CASE("The variable that keeps games apart is named", "[program]") {
  const Sandbox box;
  const Solution solution{
      .globals = "unsigned history;",
      .think = "history = 31 * history + 3 * x + y; if (history == 123456789) fflush(0);"};
  CHECK_THAT(verify_until(box, "the variable", {solution.write(box), "--radius", "2"}).err,
             Containing("the variable history (line 5)"));
}

}  // namespace kinghunt::test
