#include "reports/diagram.hpp"

namespace kinghunt {

std::string draw_grid(Square first, Square last, const std::function<std::string(Square)>& cell) {
  const Square step{last.x < first.x ? -1 : 1, last.y < first.y ? -1 : 1};
  std::string text;
  for (int y = first.y; y != last.y + step.y; y += step.y) {
    for (int x = first.x; x != last.x + step.x; x += step.x) {
      text += cell({x, y});
      text += x == last.x ? '\n' : ' ';
    }
  }
  return text;
}

}  // namespace kinghunt
