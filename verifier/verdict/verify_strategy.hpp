// What the commands do with a strategy. `name` is a built-in's name or a path.
#pragma once

#include <memory>
#include <string>

#include "verifier/referee/referee.hpp"
#include "verifier/settings.hpp"

namespace kinghunt {

Result verify_strategy(const std::string& name, const Settings& settings);
std::unique_ptr<Contestant> strategy_contestant(const std::string& name);

// The default strategy against the best defence. Throws Stopped if that takes too long to find.
Refereed longest_game(const Board& start);

}  // namespace kinghunt
