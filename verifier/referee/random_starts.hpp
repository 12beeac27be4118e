// Seeded starts, for every part that samples. Most kinds are ones that a uniform draw would hardly
// ever give.
#pragma once

#include <vector>

#include "strategy/board.hpp"
#include "verifier/referee/random.hpp"
#include "verifier/referee/referee.hpp"

namespace kinghunt {

enum class StartKind {
  SMALL,      // Radius 3 at most.
  CROWDED,    // A cluster, anywhere.
  ALIGNED,    // Pieces on or beside each other's lines.
  COLLINEAR,  // All on one rank, file or diagonal, or now and then beside it.
  EXTREME,    // Pieces on the edges and the axes.
  UNIFORM,
  MIXED  // Each piece in one of those ways, such as a rook in a corner with Black beside it.
};

// Every start of radius 1, shuffled.
std::vector<Board> tiny_starts(Random& random);

// Each gives a legal start within the radius. The first picks a kind that reaches all of it.
Board random_start(int radius, Random& random);
Board draw_start(StartKind kind, int radius, Random& random);
// Moves one piece, or now and then turns the board.
Board nudge(const Board& start, int radius, Random& random);

// The ways to put four pieces within a radius, legal or not. Any placings(radius) indices in a row
// give each of them once, in a scattered order. White's three pieces alone go through all of
// theirs sooner, as Black's square is the most significant part.
std::uint64_t placings(int radius);
Board placing(int radius, std::uint64_t index);

// Black, choosing among its replies at random. `random` must outlive it.
Defender wandering(Random& random);

int radius_of(const Board& board);

// The board moved to the middle, with any piece still outside the radius pulled in. It need not
// be a legal start.
Board squeeze(const Board& board, int radius);

}  // namespace kinghunt
