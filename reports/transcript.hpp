// A game, position by position and as text for a person to follow.
#pragma once

#include <string>
#include <vector>

#include "reports/game.hpp"
#include "reports/pace.hpp"

namespace kinghunt {

// The start, then the board after each move and each reply. An illegal move is not made.
std::vector<Board> boards_of(const Game& game);

// The start in the contest's input format, the moves with their rules, and the last two boards.
std::string transcript(const Game& game, const std::vector<Pace>& pace = {});

}  // namespace kinghunt
