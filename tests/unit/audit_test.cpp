// The audit can say no.
#include "verifier/audit/audit.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/mutant.hpp"

using namespace kinghunt;
using namespace kinghunt::test;

TEST_CASE("the audit confirms a proof and rejects a damaged one", "[audit]") {
  Mutant mutant;
  Result result = mutant.prove({.radius = 2});
  Memo& memo = mutant.player->memo();
  const auto audited = [&](Frame (*frame)(const Position&) = orient) {
    audit(*mutant.strategy, memo, result, 2, {}, frame);
  };
  REQUIRE_NOTHROW(audited());

  const Game& game = result.tally.longest->game;
  const Position first = after(relative(game.start), game.moves[0]);
  const Position second = after(after_reply(first, game.replies[0]), game.moves[1]);
  Memo::Cursor cursor(memo);

  SECTION("an entry is dropped") {
    cursor.cell(GENERATE_COPY(0, 1) == 0 ? first : second, {}) = 0;
    CHECK_THROWS_WITH(audited(), Containing("not proved"));
  }
  SECTION("a distance is lowered") {
    --cursor.cell(second, {});
    CHECK_THROWS_WITH(audited(), Containing("no nearer"));
  }
  SECTION("a lost position is called a mate") {
    cursor.cell({{1, 1}, {-1, -1}, {2, 2}}, {}) = 1;
    CHECK_THROWS_WITH(audited(), Containing("a rook can be taken"));
    cursor.cell({{1, 1}, {-1, -1}, {2, 2}}, {}) = 0;
    cursor.cell({{-1, 1}, {-1, -1}, {2, 0}}, {}) = 1;
    CHECK_THROWS_WITH(audited(), Containing("a stalemate"));
  }
  SECTION("the adapter orients wrongly") {
    CHECK_THROWS_AS(
        audited([](const Position& p) { return greater_rook_first(p, into_octant(p.king)); }),
        Contradiction);
    CHECK_THROWS_AS(audited([](const Position& p) { return Frame{orient(p).symmetry, false}; }),
                    Contradiction);
  }
  SECTION("a count is off") {
    --result.tally.mate_lengths[5];
    ++result.tally.mate_lengths[6];
    CHECK_THROWS_WITH(audited(), Containing("mate lengths"));
  }
  SECTION("the move limit is not kept") {
    result.max_moves = result.tally.longest_mate() - 1;
    CHECK_THROWS_WITH(audited(), Containing("move limit"));
  }
}
