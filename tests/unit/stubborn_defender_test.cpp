// Black's own defence, where a test gives no replies.
#include "strategy/rules.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/samples.hpp"
#include "tests/support/sandbox.hpp"
#include "verifier/players/process/process.hpp"
#include "verifier/referee/defender.hpp"
#include "verifier/referee/stored_game.hpp"

using namespace kinghunt;
using namespace kinghunt::test;

TEST_CASE("the stubborn defender never walks into a mate that it can avoid", "[defender]") {
  const auto allows_mate = [](const Position& p) {
    for (const Piece piece : {ROOK1, ROOK2, KING}) {
      for (int n = -9; n <= 9; ++n) {
        for (const Square step : {Square{n, 0}, Square{0, n}, Square{n, n}, Square{n, -n}}) {
          const Move move{piece, step};
          if (is_legal(p, move) && status(after(p, move)) == Status::MATE) return true;
        }
      }
    }
    return false;
  };
  int escapes = 0;
  for (int i = 0; i < 49 * 49; i += 3) {
    const Position p{{i % 7 - 3, i / 7 % 7 - 3}, {i / 49 % 7 - 3, i / 343 - 3}, {2, i % 2}};
    if (!is_legal_start(p) || status(p) != Status::PLAYING) continue;
    const Square step = defend_stubbornly({}, place(p, {5, -7}));
    REQUIRE(replies(p).contains(step));
    int fatal = 0;
    for (const Square other : replies(p)) fatal += allows_mate(after_reply(p, other)) ? 1 : 0;
    if (fatal == 0 || fatal == replies(p).size()) continue;
    REQUIRE_FALSE(allows_mate(after_reply(p, step)));
    ++escapes;
  }
  CHECK(escapes > 0);
}

TEST_CASE("the stubborn defender runs away, unless it can keep a loop going", "[defender]") {
  const Board start{{0, 0}, {20, 20}, {30, 30}, {9, 0}};
  const Game loop{
      start, {{ROOK1, {0, 1}}, {ROOK2, {0, 1}}, {ROOK2, {0, -1}}}, {}, {{1, 0}, {-1, 0}}};
  const Board again = after(start, loop.moves[0]);
  CHECK(defend_stubbornly({}, again).x == -1);
  CHECK(defend_stubbornly(loop, again) == Square{1, 0});
  CHECK(stored_game(result_holding(loop, Failure::ENDLESS)).failure == Failure::ENDLESS);
}

TEST_CASE("the stubborn defender makes use of fences that do not follow it", "[defender]") {
  const std::string solution = test::source_path("tests/fixtures/ordinary/ordinary.py");
  const Board start{{-10, 10}, {3, 8}, {10, -10}, {-10, -10}};
  const Refereed played =
      referee(*process_contestant({"python3", solution}), start, defend_stubbornly, 80);
  CHECK(played.mate);
  CHECK(played.game.moves.size() >= 60);  // The best defence lasts 79.
}
