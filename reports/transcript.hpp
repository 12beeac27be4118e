// A game as text for a person to follow.
#pragma once

#include <string>

#include "reports/game.hpp"

namespace kinghunt {

// The start in the contest's input format, the moves with their rules, and the last two boards.
std::string transcript(const Game& game);

}  // namespace kinghunt
