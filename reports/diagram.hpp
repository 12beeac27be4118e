// Boards as text.
#pragma once

#include <functional>
#include <string>

#include "strategy/board.hpp"

namespace kinghunt {

// Lays out the rectangle from one corner to the other, a line per y, with `cell` on each square
// and one space between cells.
std::string draw_grid(Square first, Square last, const std::function<std::string(Square)>& cell);

}  // namespace kinghunt
