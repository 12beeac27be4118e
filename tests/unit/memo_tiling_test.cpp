// How the strategy's memo groups its states.
#include "tests/support/catch.hpp"
#include "tests/support/mutant.hpp"
#include "verifier/audit/audit.hpp"

using namespace kinghunt;
using namespace kinghunt::test;

TEST_CASE("a tile's key and cell give back the position, in either tiling", "[memo]") {
  const Tiling tiling = GENERATE(Tiling::KING, Tiling::ROOKS);
  const int centre = GENERATE(0, 7 - TileKey::RANGE, TileKey::RANGE - 8);
  int wrong = 0;
  for (int n = 0; n < 15 * 15 * 15 * 15; ++n) {
    const auto digit = [&](int unit) { return centre + n / unit % 15 - 7; };
    const Position p{{digit(1), digit(15)}, {digit(225), digit(3375)}, {digit(7), digit(131)}};
    const TilePlace place = place_in(tiling, p, {});
    if (place.cell >= TILE_CELLS || position_at(place) != p) ++wrong;
  }
  CHECK(wrong == 0);
}

TEST_CASE("the memo refuses a position that no key can hold", "[memo]") {
  Memo memo(1 << 30);
  Memo::Cursor cursor(memo);
  const int far = GENERATE((1 << TileKey::FIELD_BITS) - TileKey::RANGE, -TileKey::RANGE - 1);
  CHECK_THROWS_AS(cursor.cell({{1, 1}, {2, 2}, {far, 0}}, {}), Stopped);

  std::array<StrategyTurn, 2> turns{{{{{1, 1}, {2, 2}, {5, 0}}}, {{{1, far}, {2, 2}, {5, 0}}}}};
  for (StrategyTurn& turn : turns) turn.decision.move = {KING, {1, 0}};
  CHECK_THROWS_AS(cursor.set_keys(turns), Stopped);
  cursor.set_keys(std::span(turns).first(1));
  CHECK(turns[0].key == &Memo::Cursor(memo).cell({{1, 1}, {2, 2}, {6, 0}}, {}));
}

TEST_CASE("remembering the king's square changes no result and takes few tiles", "[memo]") {
  const Settings settings{.radius = 4, .threads = 2};
  const Result plain = Mutant().prove(settings);
  Mutant mindful([](StrategyTurn& turn) {
    const Square king = after(turn.position, turn.decision.move).king;
    turn.memory = {{static_cast<unsigned>(king.x), static_cast<unsigned>(king.y)}};
  });
  const Result result = mindful.prove(settings);
  REQUIRE(result.verdict == Verdict::PROVED);
  CHECK(result.tally.mate_lengths == plain.tally.mate_lengths);
  for (std::size_t rule = 0; rule < plain.tally.rule_uses.size(); ++rule) {
    CHECK(result.tally.rule_uses.at(rule).fired == plain.tally.rule_uses[rule].fired);
  }

  Memo& memo = mindful.player->memo();
  CHECK_NOTHROW(audit(*mindful.strategy, memo, result, 2, {}));
  std::size_t states = 0;
  for (int part = 0; part < Memo::PARTS; ++part) {
    memo.for_each(part, [&](const Position&, const StrategyMemory&, Outcome) { ++states; });
  }
  CHECK(2 * memo.tiles() < states);
}
