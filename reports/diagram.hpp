// Boards as text.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "strategy/board.hpp"

namespace kinghunt {

// Lays out the rectangle from one corner to the other, a line per y, with `cell` on each square
// and one space between cells.
std::string draw_grid(Square first, Square last, const std::function<std::string(Square)>& cell);

// A position with its attacked squares, y upward, the axes in real coordinates. Long stretches of
// empty lines are left out, so it stays small however far the rooks are.
std::string draw_board(const Board& board);

// The same, with the files and ranks that `other` needs too, so that the two can be compared.
std::string draw_board(const Board& board, const Board& other);

inline constexpr std::string_view BOARD_LEGEND =
    "k black king, K white king, R1 R2 rooks, x attacked, ~ lines left out";

}  // namespace kinghunt
