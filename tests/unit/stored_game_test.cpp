// The game in a result is refereed again before it is shown.
#include "verifier/referee/stored_game.hpp"
#include "reports/notation.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/samples.hpp"

using namespace kinghunt;
using namespace kinghunt::test;

TEST_CASE("a stored game must end as its result says", "[stored_game]") {
  Game unanswered = SAMPLE;
  unanswered.moves.pop_back();
  Game broken_off = unanswered;
  broken_off.replies.pop_back();
  CHECK(stored_game(result_holding(HANGS_A_ROOK, Failure::ROOK_CAPTURED)).cause == "The cause.");
  CHECK(stored_game(result_holding(unanswered, Failure::HANG)).failure == Failure::HANG);
  CHECK(judge_input(unanswered) == sample_file("game.in"));  // With the reply that it hangs on.

  const auto refused = [](const Result& result, const char* why) {
    CHECK_THROWS_WITH(stored_game(result), Containing(why));
  };
  const auto edited = [](auto edit) {
    Game game = SAMPLE;
    edit(game);
    return result_holding(game);
  };
  refused(Result{}, "no game");
  refused(result_holding(SAMPLE, Failure::STALEMATE), "Move 5 mates");
  refused(result_holding(HANGS_A_ROOK), "lets Black take");
  refused(result_holding(broken_off, Failure::TOO_LONG), "Move 4 has no legal reply");
  refused(result_holding(broken_off, Failure::ENDLESS), "should end as \"endless\"");
  refused(result_holding(unanswered), "White has no move");
  refused(edited([](Game& game) { game.replies[0] = {1, 0}; }), "Move 1 has no legal reply");
  refused(edited([](Game& game) { game.moves[1].step.y = 1; }), "At move 2");
  refused(edited([](Game& game) { game.moves.push_back({KING, {1, 0}}); }), "Move 5 mates");
}
