// Every start in the judge's coordinates. A program is assumed to have no symmetry at all.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "strategy/rules.hpp"
#include "verifier/referee/random_starts.hpp"
#include "verifier/settings.hpp"

namespace kinghunt {

class AbsoluteStarts {
 public:
  static constexpr bool ORIENTED = false;
  static constexpr int SPLIT = 3;  // For Shard. Raise it whenever a chunk gets other starts.

  explicit AbsoluteStarts(const Settings& settings) : settings_(settings) {}

  // A chunk fixes the white king and rook 2's rank, as seen from the black king. Beyond radius 25
  // it holds several of these.
  [[nodiscard]] static int chunks(int radius) { return std::min(slices(radius), MAX_CHUNKS); }

  // The shifts of one position come together. Most programs take the same branches on all of them,
  // so the processor predicts them.
  template <class Visit>
  void for_each(int radius, int chunk, Visit visit) const {
    const int side = 4 * radius + 1;
    for (int slice = chunk; slice < slices(radius); slice += chunks(radius)) {
      const Square king{slice % side - 2 * radius, slice / side % side - 2 * radius};
      place_rooks(radius, king, slice / side / side - 2 * radius, visit);
    }
    if (has_sample(radius, chunk)) {
      Random random(settings_.seed << 32 ^ static_cast<unsigned>(radius << 20 | chunk));
      const Board far = random_start(settings_.radius, random);
      visit(relative(far), far.black, 0);
    }
  }

  [[nodiscard]] static Board board(const Position& position, Square black) {
    return place(position, black);
  }
  // Placings, not legal starts: the few starts of a small radius each lead to many new states.
  [[nodiscard]] static double work(int radius) { return std::pow(2 * radius + 1, 8); }

 private:
  static constexpr int MAX_CHUNKS = (1 << 20) - 1;
  static constexpr int FIRST_SAMPLING_RADIUS = 3;  // So that the smallest failures come first.
  static constexpr int CHUNKS_PER_SAMPLE = 8;

  // The coordinates of the black king, along one axis, that keep some pieces within the radius.
  struct Leeway {
    int low;
    int high;

    [[nodiscard]] Leeway with(int offset, int radius) const {
      return {std::max(low, -radius - offset), std::min(high, radius - offset)};
    }
  };

  static int slices(int radius) { return (4 * radius + 1) * (4 * radius + 1) * (4 * radius + 1); }

  [[nodiscard]] bool has_sample(int radius, int chunk) const {
    return !settings_.counts_all && FIRST_SAMPLING_RADIUS <= radius && radius < settings_.radius &&
           chunk % CHUNKS_PER_SAMPLE == 0;
  }

  // Rook 1 is innermost. Programs tend to move it first, so neighbouring starts then meet.
  template <class Visit>
  static void place_rooks(int radius, Square king, int rook2_y, Visit& visit) {
    const Leeway whole{-radius, radius};
    const Leeway king_xs = whole.with(king.x, radius);
    const Leeway ys = whole.with(king.y, radius).with(rook2_y, radius);
    if (ys.low > ys.high) return;
    for (int x2 = -radius - king_xs.high; x2 <= radius - king_xs.low; ++x2) {
      const Leeway xs = king_xs.with(x2, radius);
      for (int y1 = -radius - ys.high; y1 <= radius - ys.low; ++y1) {
        for (int x1 = -radius - xs.high; x1 <= radius - xs.low; ++x1) {
          const Position position{{x1, y1}, {x2, rook2_y}, king};
          if (is_legal_start(position))
            shift(position, xs.with(x1, radius), ys.with(y1, radius), visit);
        }
      }
    }
  }

  // A start is in the shell when it cannot be shifted further in some direction.
  template <class Visit>
  static void shift(const Position& position, Leeway xs, Leeway ys, Visit& visit) {
    for (int y = ys.low; y <= ys.high; ++y) {
      const int step = y == ys.low || y == ys.high ? 1 : std::max(xs.high - xs.low, 1);
      for (int x = xs.low; x <= xs.high; x += step) visit(position, Square{x, y}, 1);
    }
  }

  const Settings& settings_;
};

}  // namespace kinghunt
