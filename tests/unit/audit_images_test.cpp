// The audit's check that the adapter shows all images of a start alike.
#include <random>

#include "tests/support/catch.hpp"
#include "tests/support/mutant.hpp"
#include "verifier/audit/audit.hpp"

using namespace kinghunt;
using namespace kinghunt::test;

TEST_CASE("the audit finds an adapter that is wrong for a single start", "[audit]") {
  static Position misread;
  const auto choose_frame = [](const Position& start) {
    Frame frame = orient(start);
    if (start == misread) frame.swaps_rooks = !frame.swaps_rooks;
    return frame;
  };
  Mutant mutant;
  const Result result = mutant.prove({.radius = 2});

  // The corners and the middle of each edge, where an enumeration is likeliest to fall short.
  std::mt19937 random(1);
  const auto coordinate = [&] { return static_cast<int>(random() % 3) * 2 - 2; };
  const auto square = [&] { return Square{coordinate(), coordinate()}; };
  for (int tried = 0; tried < 12;) {
    misread = relative({square(), square(), square(), square()});
    if (!is_legal_start(misread)) continue;
    ++tried;
    CHECK_THROWS_AS(audit(*mutant.strategy, mutant.player->memo(), result, 2, {}, choose_frame),
                    Contradiction);
  }
}
