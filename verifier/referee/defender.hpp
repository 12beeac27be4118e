// Black, for games outside the search.
#pragma once

#include "verifier/referee/referee.hpp"

namespace kinghunt {

// A Defender that knows nothing of White's player, and depends on the game so far alone.
// In a position that has stood before it answers as it did then, so a loop goes on for ever.
// Otherwise it puts off any mate that it sees coming, and plays for the longest game against an
// OpponentModel.
Square defend_stubbornly(const Game& so_far, const Board& now);

}  // namespace kinghunt
