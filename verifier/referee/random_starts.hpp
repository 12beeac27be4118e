// Seeded starts, for every part that samples. Most kinds are ones that a uniform draw would hardly
// ever give.
#pragma once

#include <vector>

#include "strategy/board.hpp"
#include "verifier/referee/dice.hpp"

namespace kinghunt {

enum class StartKind {
  SMALL,    // Radius 3 at most.
  CROWDED,  // A cluster, anywhere.
  ALIGNED,  // Pieces on or beside each other's lines.
  EXTREME,  // Pieces on the edges and the axes.
  UNIFORM
};

// Every start of radius 1, shuffled.
std::vector<Board> tiny_starts(Dice& dice);

// Each gives a legal start within the radius. The first picks a kind that reaches all of it.
Board random_start(int radius, Dice& dice);
Board draw_start(StartKind kind, int radius, Dice& dice);
Board nudge(const Board& start, int radius, Dice& dice);

int radius_of(const Board& board);

// The board moved to the middle, with any piece still outside the radius pulled in. It need not
// be a legal start.
Board squeeze(const Board& board, int radius);

}  // namespace kinghunt
