// A whole game as text. The game must be one that the referee played: only its last move may be
// illegal or leave a rook hanging. `cause` says why White lost, and is empty if it did not.
#pragma once

#include <string>
#include <string_view>

#include "reports/game.hpp"
#include "reports/pace.hpp"

namespace kinghunt {

// The log of the contest's jury. The statement shows only a won game; the lost endings are ours.
std::string jury_log(const Game& game, std::string_view cause);

// The board after each of White's moves, with the rule that chose it and Black's answer.
std::string board_log(const Game& game, std::string_view cause, const std::vector<Pace>& pace = {});

// Infinite Chess Notation, up to the last legal move.
std::string infinite_chess_notation(const Game& game);

}  // namespace kinghunt
