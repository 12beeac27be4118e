// The squares that one queen attacks on the 8x8 board.
#pragma once

#include <string>
#include <string_view>

#include "strategy/board.hpp"

namespace kinghunt::queens {

// Reads "d4", "D4" or "d 4". The letter is the row (y) and the digit the column (x), both from 1.
// Throws InputError.
Square parse_square(std::string_view text);

// 2 for the queen, 1 for each square it attacks and 0 elsewhere; row a comes first.
std::string draw_attacks(Square queen);

}  // namespace kinghunt::queens
