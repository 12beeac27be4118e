// One start from each class that the adapter cannot tell apart, weighted by the size of the class.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <tuple>
#include <vector>

#include "strategy/adapter.hpp"
#include "strategy/rules.hpp"

namespace kinghunt {

// A start fits radius r if its four pieces span at most 2r each way. A chunk fixes the rooks'
// files. The king is the inner loop: the strategy then takes the same branches many times in a row,
// and lands in the same tile of the memo.
class OrientedStarts {
 public:
  static constexpr bool ORIENTED = true;

  explicit OrientedStarts(int radius)
      : side_(2 * radius + 1), files_(static_cast<std::size_t>(radius)) {
    for (int shell = 1; shell <= radius; ++shell) {
      for (int x1 = -2 * shell; x1 <= 2 * shell; ++x1) {
        for (int x2 = 2 - 2 * shell; x2 <= x1; ++x2) {
          // A rook on Black's file gives check, as the oriented king is never there to block it.
          if (x1 == 0 || x2 == 0 || Span(x1, x2).size() > 2 * shell) continue;
          files_[static_cast<std::size_t>(shell - 1)].emplace_back(x1, x2);
        }
      }
    }
  }

  [[nodiscard]] int chunks(int shell) const { return static_cast<int>(files(shell).size()); }
  static double work(int radius) { return std::pow(radius, 6); }

  // The start in the middle of the board, where it fits the smallest radius.
  static Board board(const Position& p, Square /*black*/) {
    return place(p, {-Span(p.rook1.x, p.rook2.x, p.king.x).middle(),
                     -Span(p.rook1.y, p.rook2.y, p.king.y).middle()});
  }

  template <class Visit>
  void for_each(int shell, int chunk, Visit visit) const {
    const auto [x1, x2] = files(shell)[static_cast<std::size_t>(chunk)];
    for (int y1 = -2 * shell; y1 <= 2 * shell; ++y1) {
      for (int y2 = std::max(y1, 0) - 2 * shell; y2 <= std::min(y1, 0) + 2 * shell; ++y2) {
        if (Square{x2, y2} < Square{x1, y1}) for_each_king(shell, {x1, y1}, {x2, y2}, visit);
      }
    }
  }

 private:
  // What some coordinates cover, together with Black's 0.
  struct Span {
    Span(int a, int b, int c = 0) : low(std::min({0, a, b, c})), high(std::max({0, a, b, c})) {}
    [[nodiscard]] int size() const { return high - low; }
    [[nodiscard]] int middle() const { return (low + high) / 2; }
    int low;
    int high;
  };

  static constexpr int IMAGES = 2 * SYMMETRIES;

  // How many images a start has whose king `mirror` leaves in place. 0 if the adapter prefers
  // the mirror image.
  static int images(Symmetry mirror, Square rook1, Square rook2) {
    const Position start{rook1, rook2, {}};
    const Position image = greater_rook_first(start, mirror).view(start);
    if (image == start) return IMAGES / 2;
    return std::tie(image.rook1, image.rook2) < std::tie(rook1, rook2) ? IMAGES : 0;
  }

  template <class Visit>
  void for_each_king(int shell, Square rook1, Square rook2, Visit& visit) const {
    const Span xs(rook1.x, rook2.x);
    const Span ys(rook1.y, rook2.y);
    Square last{xs.low + 2 * shell, ys.low + 2 * shell};
    const Square rim{last.x - 1, last.y - 1};
    // Unless the rooks reach this shell, the king has to.
    const bool rooks_inside = xs.high < rim.x && ys.high < rim.y;
    for (const Square rook : {rook1, rook2}) {
      if (rook.y == 0) last = {std::min(last.x, rook.x - 1), 0};  // The king must block the check.
    }

    const int on_axis = images(Symmetry{2}, rook1, rook2);
    const int on_diagonal = images(Symmetry{4}, rook1, rook2);
    for (int y = 0; y <= std::min(last.x, last.y); ++y) {
      const int row_images = y == 0 ? on_axis : IMAGES;
      const int rows = side_ - (std::max(ys.high, y) - ys.low);
      const int first = std::max({2, y, rooks_inside && y < rim.y ? rim.x : 0});
      for (int x = first; x <= last.x; ++x) {
        const Square king{x, y};
        const int columns = side_ - (std::max(xs.high, x) - xs.low);
        const int weight = (x == y ? on_diagonal : row_images) * rows * columns;
        if (weight == 0 || king == rook1 || king == rook2) continue;
        visit(Position{rook1, rook2, king}, Square{}, static_cast<std::uint64_t>(weight));
      }
    }
  }

  [[nodiscard]] const std::vector<std::pair<int, int>>& files(int shell) const {
    return files_[static_cast<std::size_t>(shell - 1)];
  }

  int side_;
  std::vector<std::vector<std::pair<int, int>>> files_;
};

}  // namespace kinghunt
