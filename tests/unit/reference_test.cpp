// The fast search and the plain one agree.
#include "tests/support/catch.hpp"
#include "tests/support/mutant.hpp"
#include "tests/support/replays.hpp"
#include "verifier/players/strategy/builtin.hpp"

using namespace kinghunt;
using namespace kinghunt::test;

namespace {

void compare_with_reference(Mutant&& mutant, const Settings& settings) {
  const Result result = mutant.prove(settings);
  const ReferenceCounts expected =
      reference_verify(mutant.module, settings.radius, settings.max_moves);
  CHECK(result.tally.mate_lengths == expected.mate_lengths);
  CHECK(result.tally.lost() == expected.lost);
  CHECK(result.verdict == (expected.lost == 0 ? Verdict::PROVED : Verdict::REFUTED));
  for (const FailureGroup& group : result.tally.failures) {
    check_replays(group.example, settings.max_moves);
    const bool one_bad_move = group.example.kind <= Failure::STALEMATE;
    CHECK(group.rule == (one_bad_move ? group.example.game.rules.back() : ""));
  }
}

void compare_mutants(unsigned first_seed, unsigned end_seed) {
  for (unsigned seed = first_seed; seed < end_seed; ++seed) {
    for (const int radius : {1, 2}) {
      CAPTURE(seed, radius);
      const int max_moves = seed % 5 == 0 ? 3 + static_cast<int>(seed) % 13 : 24;
      compare_with_reference(
          Mutant(seeded_fault(seed)),
          {.radius = radius, .max_moves = max_moves, .counts_all = true, .threads = 2});
    }
  }
}

}  // namespace

TEST_CASE("the reference verifier agrees on the built-in strategies", "[search][reference]") {
  for (const int radius : {1, 2}) {
    for (const char* name : {"simple", DEFAULT_STRATEGY.data()}) {
      Mutant builtin;
      builtin.module = *find_builtin(name);
      builtin.strategy = start_builtin(builtin.module);
      compare_with_reference(std::move(builtin), {.radius = radius});
    }
    for (const auto fault : {drift, dither}) {
      compare_with_reference(Mutant(fault),
                             {.radius = radius, .max_moves = 12, .counts_all = true});
    }
  }
}

TEST_CASE("the reference verifier agrees on mutants 0 to 11", "[search][reference]") {
  compare_mutants(0, 12);
}
TEST_CASE("the reference verifier agrees on mutants 12 to 55", "[reference][slow]") {
  compare_mutants(12, 56);
}
TEST_CASE("the reference verifier agrees on mutants 56 to 99", "[reference][slow]") {
  compare_mutants(56, 100);
}
