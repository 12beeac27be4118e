// What a hunt knows of a game when White is asked for a move, and how its tables look that up.
#pragma once

#include <xxhash.h>

#include <algorithm>
#include <cstdint>
#include <vector>

#include "reports/game.hpp"

namespace kinghunt {

struct GameState {
  Board board{};
  int number = 1;       // Of White's move.
  Square last_reply{};  // (0, 0) where there was none.
  Square reply_before{};

  [[nodiscard]] GameState then(Move move, Square reply) const {
    return {after_reply(after(board, move), reply), number + 1, reply, last_reply};
  }
};

// One more than the game has replies.
inline std::vector<GameState> states_of(const Game& game) {
  std::vector<GameState> states = {{game.start}};
  for (std::size_t ply = 0; ply < game.replies.size(); ++ply) {
    states.push_back(states.back().then(game.moves[ply], game.replies[ply]));
  }
  return states;
}

// Each coordinate beyond `reach` counts as just "far".
inline Square clamped(Square square, int reach) {
  return {std::clamp(square.x, -reach, reach), std::clamp(square.y, -reach, reach)};
}
inline Position with_rooks_clamped(const Position& position, int reach) {
  return {clamped(position.rook1, reach), clamped(position.rook2, reach), position.king};
}

// A rook out of Black's reach counts only by the nearer of its rank and file.
inline Square line_of(Square rook) {
  constexpr int REACH = 6;
  constexpr int ANYWHERE = 1000;
  if (distance(rook) <= REACH) return rook;
  return magnitude(rook.x) > magnitude(rook.y) ? Square{ANYWHERE, rook.y}
                                               : Square{rook.x, ANYWHERE};
}

// What decides how long a game lasts. The rooks have no names in it.
inline Position outline(const Position& position) {
  const auto [first, second] = std::minmax({line_of(position.rook1), line_of(position.rook2)});
  return {first, second, position.king};
}

// The tag keeps the keys of different uses apart in one table.
template <class... Parts>
std::uint64_t table_key(std::uint64_t tag, const Parts&... parts) {
  ((tag = XXH3_64bits_withSeed(&parts, sizeof parts, tag)), ...);
  return tag;
}

}  // namespace kinghunt
