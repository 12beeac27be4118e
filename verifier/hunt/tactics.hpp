// How Black plays in a hunt.
#pragma once

#include "verifier/hunt/atlas.hpp"
#include "verifier/referee/referee.hpp"

namespace kinghunt {

enum class Tactic {
  EXPLORE,  // Show the solution what it has not seen.
  RESIST,   // Go where White has needed the most moves.
  RUN,      // Keep one heading.
  WEAVE,    // Alternate two headings.
  FLEE,     // Away from the white king.
  CHARGE,   // At the white king.
  STRAY,    // Away from the middle, and off any board that the solution assumes.
  HARASS    // At a rook.
};

// Black opens with one tactic and changes to another at a move that the seed picks. Whatever the
// tactic, it repeats any cycle of replies in which White made no progress.
Defender tactician(Tactic opening, Tactic ending, const Atlas& atlas, std::uint64_t seed);

// Black makes for the position in which another game was lost.
Defender homing(const Game& lost);

}  // namespace kinghunt
