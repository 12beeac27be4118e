#include "verifier/search/start_count.hpp"

#include "strategy/board.hpp"

namespace kinghunt {

std::uint64_t count_starts(int radius) {
  const int side = 2 * radius + 1;
  std::uint64_t starts = 0;
  for (int black_square = 0; black_square < side * side; ++black_square) {
    const Square black{black_square % side - radius, black_square / side - radius};
    for (int y = -radius; y <= radius; ++y) {
      for (int x = -radius; x <= radius; ++x) {
        if (distance({x, y}, black) <= 1) continue;
        // A rook may stand off Black's lines, or on one of them behind the white king.
        const int behind_king = y == black.y   ? radius - x * sign(x - black.x)
                                : x == black.x ? radius - y * sign(y - black.y)
                                               : -1;  // Off the lines, the king takes a square.
        const int squares = (side - 1) * (side - 1) + behind_king;
        starts += static_cast<std::uint64_t>(squares * (squares - 1));
      }
    }
  }
  return starts;
}

}  // namespace kinghunt
