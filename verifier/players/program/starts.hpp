// Every start in the judge's coordinates. A program is assumed to have no symmetry at all.
#pragma once

#include <algorithm>
#include <cstdint>
#include <random>

#include "strategy/rules.hpp"
#include "verifier/search/start_count.hpp"
#include "verifier/settings.hpp"

namespace kinghunt {

// A legal start within a radius. Half of them favour the edge, where bugs gather.
Board random_start(int radius, std::mt19937_64& random);

class AbsoluteStarts {
 public:
  static constexpr bool ORIENTED = false;

  explicit AbsoluteStarts(const Settings& settings) : settings_(settings) {}

  // A chunk is a placing of the two kings, or several beyond radius 15.
  [[nodiscard]] static int chunks(int radius) {
    return std::min(squares(radius) * squares(radius), MAX_CHUNKS);
  }

  template <class Visit>
  void for_each(int radius, int chunk, Visit visit) const {
    const int count = squares(radius);
    for (int kings = chunk; kings < count * count; kings += chunks(radius)) {
      place_rooks(radius, square(radius, kings / count), square(radius, kings % count), visit);
    }
    if (has_sample(radius, chunk)) {
      std::mt19937_64 random(settings_.seed << 32 ^ static_cast<unsigned>(radius << 20 | chunk));
      const Board far = random_start(settings_.radius, random);
      visit(relative(far), far.black, 0);
    }
  }

  [[nodiscard]] static Board board(const Position& position, Square black) {
    return place(position, black);
  }
  [[nodiscard]] static double work(int radius) { return static_cast<double>(count_starts(radius)); }

 private:
  static constexpr int MAX_CHUNKS = (1 << 20) - 1;
  static constexpr int FIRST_SAMPLING_RADIUS = 3;  // So that the smallest failures come first.
  static constexpr int CHUNKS_PER_SAMPLE = 8;

  static int squares(int radius) { return (2 * radius + 1) * (2 * radius + 1); }
  static Square square(int radius, int index) {
    return {index % (2 * radius + 1) - radius, index / (2 * radius + 1) - radius};
  }

  [[nodiscard]] bool has_sample(int radius, int chunk) const {
    return !settings_.counts_all && FIRST_SAMPLING_RADIUS <= radius && radius < settings_.radius &&
           chunk % CHUNKS_PER_SAMPLE == 0;
  }

  template <class Visit>
  static void place_rooks(int radius, Square black, Square king, Visit& visit) {
    if (distance(black, king) <= 1) return;
    for (int first = 0; first < squares(radius); ++first) {
      const Square rook1 = square(radius, first);
      const bool in_shell = std::max({distance(black), distance(king), distance(rook1)}) == radius;
      for (Square rook2{-radius, -radius}; rook2.y <= radius; ++rook2.y) {
        for (rook2.x = -radius; rook2.x <= radius; ++rook2.x) {
          if (!in_shell && distance(rook2) != radius) continue;
          const Position position = relative({black, rook1, rook2, king});
          if (is_legal_start(position)) visit(position, black, 1);
        }
      }
    }
  }

  const Settings& settings_;
};

}  // namespace kinghunt
