// How Black plays in a hunt's whole games.
#pragma once

#include "verifier/hunt/game_lengths.hpp"
#include "verifier/hunt/novelty.hpp"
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

// What the games so far have taught.
struct Experience {
  Novelty novelty;
  GameLengths lengths;
};

struct Tactics {
  Tactic opening;
  int opening_moves;
  Tactic ending;
};

// Mostly Black also repeats any cycle of replies in which White made no progress. In some games it
// does so in the opening only, which beats a solution that breaks cycles but too late.
Defender tactician(Tactics tactics, const Experience& experience, std::uint64_t seed);

// Black makes for the position in which another game was lost.
Defender homing(const Game& lost);

}  // namespace kinghunt
