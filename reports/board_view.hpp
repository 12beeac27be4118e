// What the page's board shows at each step. All the chess is done here; the page only draws.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "reports/result.hpp"

namespace kinghunt {

// The board shows this many squares on each side of its centre.
inline constexpr int VIEW_REACH = 5;

struct Arrow {
  Square from;
  Square step;
};

struct BoardView {
  Board board;
  Square centre;
  std::string attacked;         // '0' or '1' for each square in view, in reading order.
  std::vector<Square> options;  // Where Black may go, if it is Black's turn.
  std::optional<Arrow> arrow;   // The move that led here, or one that is about to be tried.
  bool fails = false;
  std::string caption;
};

// The start, then one for each move and each reply.
std::vector<BoardView> views_of(const Game& game);

// The example of a rule: the position that it was asked about, with its move as the arrow.
BoardView view_of(const RuleUse& use);

}  // namespace kinghunt
