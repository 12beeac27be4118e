#include "verifier/hunt/game_lengths.hpp"

#include "strategy/rules.hpp"
#include "strategy/symmetry.hpp"

namespace kinghunt {
namespace {

constexpr int COARSEST = 3;
constexpr int UNKNOWN_LENGTH = 60;

// The position's outline; then however it is turned; then without far rooks' lines; and at last
// with only the pieces' directions.
Position coarsened(Position p, int coarseness) {
  if (coarseness == 0) return outline(p);
  const Symmetry turn = into_octant(p.king);
  p = outline({turn(p.rook1), turn(p.rook2), turn(p.king)});
  if (coarseness == 1) return p;
  if (coarseness == 2) return with_rooks_clamped(p, 6);
  return {clamped(p.rook1, 2), clamped(p.rook2, 2), clamped(p.king, 3)};
}

}  // namespace

std::size_t GameLengths::slot(const Position& position, int coarseness) const {
  return table_key(static_cast<std::uint64_t>(coarseness), coarsened(position, coarseness)) &
         (moves_.size() - 1);
}

int GameLengths::estimate(const Position& position) const {
  for (int coarseness = 0; coarseness <= COARSEST; ++coarseness) {
    if (const int moves = moves_[slot(position, coarseness)]) return moves + sign(coarseness);
  }
  return UNKNOWN_LENGTH;
}

void GameLengths::learn(const Game& game) {
  const std::vector<GameState> states = states_of(game);
  for (std::size_t ply = game.moves.size(); ply-- > 0;) {
    const Position position = relative(states[ply].board);
    const Position moved = after(position, game.moves[ply]);
    int longest = 0;
    for (const Square step : replies(moved)) {
      longest = std::max<int>(longest, moves_[slot(after_reply(moved, step), 0)]);
    }
    const auto moves = static_cast<std::uint8_t>(std::min(longest + 1, UINT8_MAX));
    moves_[slot(position, 0)] = moves;
    for (int coarseness = 1; coarseness <= COARSEST; ++coarseness) {
      std::uint8_t& best = moves_[slot(position, coarseness)];
      best = std::max(best, moves);
    }
  }
}

}  // namespace kinghunt
