// Which moves of a game waste time, judged by the default built-in strategy.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "reports/game.hpp"

namespace kinghunt {

// The moves in which that strategy would mate from a board, or nothing if it would not.
// An empty function leaves games unmarked.
using MovesNeeded = std::function<std::optional<int>(const Board&)>;

struct Pace {
  std::optional<int> needed;  // Before the move.
  bool wasted = false;        // After the move and Black's reply, no fewer are needed.
};

// One for each move. Empty if the game is too short to have wasted time.
std::vector<Pace> pace_of(const Game& game, const MovesNeeded& moves_needed);

std::string to_text(const Pace& pace);  // "12", or "12?" if the move is wasted.

inline constexpr std::string_view PACE_LEGEND =
    "Needs: moves that the built-in strategy would need from there; ? marks no progress";

}  // namespace kinghunt
