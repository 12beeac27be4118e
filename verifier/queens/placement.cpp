#include "verifier/queens/placement.hpp"

#include <algorithm>

#include "reports/diagram.hpp"
#include "strategy/symmetry.hpp"

namespace kinghunt::queens {
namespace {

// A Symmetry turns about (0, 0). Doubling the coordinates lets the board's centre be that point
// whether the size is odd or even.
Placement image(const Placement& queens, Symmetry symmetry) {
  const int last = queens.size - 1;
  Placement turned{queens.size};
  for (std::uint8_t row = 0; row < queens.size; ++row) {
    const Square s = symmetry({2 * queens.column[row] - last, 2 * row - last});
    turned.column[static_cast<unsigned>(s.y + last) / 2] =
        static_cast<std::uint8_t>((s.x + last) / 2);
  }
  return turned;
}

}  // namespace

std::vector<Placement> images(const Placement& queens) {
  std::vector<Placement> all;
  all.reserve(SYMMETRIES);
  for (int index = 0; index < SYMMETRIES; ++index) all.push_back(image(queens, Symmetry{index}));
  std::ranges::sort(all);
  all.erase(std::unique(all.begin(), all.end()), all.end());
  return all;
}

int class_size_if_least(const Placement& queens) {
  int fixing = 1;  // The identity.
  for (int index = 1; index < SYMMETRIES; ++index) {
    const Placement turned = image(queens, Symmetry{index});
    if (turned < queens) return 0;
    if (turned == queens) ++fixing;
  }
  return SYMMETRIES / fixing;
}

std::string draw(const Placement& queens) {
  return draw_grid({0, 0}, {queens.size - 1, queens.size - 1}, [&](Square s) {
    return queens.column[static_cast<std::size_t>(s.y)] == s.x ? "Q" : ".";
  });
}

std::string columns_of(const Placement& queens) {
  return draw_grid({0, 0}, {queens.size - 1, 0}, [&](Square s) {
    return std::to_string(queens.column[static_cast<std::size_t>(s.x)] + 1);
  });
}

}  // namespace kinghunt::queens
