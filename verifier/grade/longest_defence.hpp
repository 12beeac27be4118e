// How long Black can hold out against the default built-in strategy, by a beam search. It takes
// milliseconds from any position, but unlike a proof it may miss the very longest defence.
#pragma once

#include <optional>
#include <vector>

#include "strategy/board.hpp"

namespace kinghunt {

// Within the contest's range, a wider beam has not been seen to find a longer defence.
inline constexpr std::size_t NARROW_BEAM = 64;

struct LongestDefence {
  std::vector<Square> replies;
  bool ends_in_mate = false;  // If not, these replies beat the strategy.
};

// Follows every reply, but after each move keeps only the `width` positions in which the kings are
// furthest apart. `start` must be legal.
LongestDefence longest_defence(const Board& start, std::size_t width = NARROW_BEAM);

// White's moves in that game. This is the MovesNeeded that the reports are given.
std::optional<int> builtin_moves_needed(const Board& start);

}  // namespace kinghunt
