// The comparison of two proofs.
#include "reports/baseline.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/samples.hpp"

using namespace kinghunt;
using namespace kinghunt::test;

TEST_CASE("the baseline is compared exactly", "[reports]") {
  constexpr std::uint64_t MANY = std::uint64_t{1} << 50;
  const Result baseline = sample_proof({{199, MANY}, {200, MANY}});
  CHECK_FALSE(any_worse(compare(baseline, baseline)));
  CHECK_FALSE(any_worse(compare(baseline, sample_proof({{199, MANY + 1}, {200, MANY - 1}}))));
  CHECK(any_worse(compare(baseline, sample_proof({{199, MANY - 1}, {200, MANY + 1}}))));
  CHECK(any_worse(compare(baseline, sample_proof({{1, 2 * MANY - 1}, {201, 1}}))));

  Result edited = baseline;
  edited.player.rules[0].name = "begin";
  CHECK(compare(baseline, edited).back().text == R"(removed: "open"; added: "begin")");
  CHECK_FALSE(any_worse(compare(baseline, edited)));
  edited.tally.rule_uses[1] = {};
  CHECK_THAT(compare(baseline, edited).back().text, Containing(R"(stopped firing: "mate")"));
  CHECK(any_worse(compare(baseline, edited)));
}

TEST_CASE("players without rules are not said to fire the same ones", "[reports]") {
  Result program = sample_proof();
  program.player.rules.clear();
  CHECK(compare(program, program).back().subject == "Mean mate");
  CHECK(compare(sample_proof(), program).back().subject == "Rules");
}
