// The beam search that says how many moves the built-in strategy needs.
#include "verifier/grade/longest_defence.hpp"

#include "reports/notation.hpp"
#include "tests/support/catch.hpp"
#include "verifier/referee/random_starts.hpp"
#include "verifier/verdict/verify_strategy.hpp"

using namespace kinghunt;

TEST_CASE("the beam finds a defence as long as the exhaustive search does", "[grade]") {
  const std::unique_ptr<Contestant> builtin = strategy_contestant("best");
  Random random(1);
  for (int i = 0; i < 40; ++i) {
    const Board start = random_start(10, random);
    CAPTURE(to_text(start));
    const Refereed played = referee(*builtin, start, scripted(longest_defence(start).replies), 80);
    CHECK(played.mate);
    CHECK(builtin_moves_needed(start) == std::ssize(played.game.moves));
    CHECK(played.game.moves.size() == longest_game(start).game.moves.size());
  }
}

TEST_CASE("the beam gives no number where the built-in strategy does not mate", "[grade]") {
  CHECK_FALSE(builtin_moves_needed({{0, 0}, {3, 5}, {7, 9}, {900, 900}}).has_value());
}
