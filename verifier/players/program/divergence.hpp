// Tells why a program's games do not meet, when they reach the same position by different ways.
#pragma once

#include <string>

#include "verifier/players/program/player.hpp"

namespace kinghunt {

// A sentence that names the variables at fault. Empty if most such games from `starts` do meet.
std::string explain_divergence(ProgramPlayer& player, std::span<const Board> starts,
                               const StopToken& stop);

}  // namespace kinghunt
