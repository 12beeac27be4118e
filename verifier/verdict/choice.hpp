// Recognises what kind of player the user brought, and hands it to the code for that kind.
#pragma once

#include <memory>
#include <string>

#include "verifier/referee/referee.hpp"
#include "verifier/settings.hpp"
#include "verifier/system/child.hpp"

namespace kinghunt {

// As typed. With neither, the default built-in strategy.
struct PlayerChoice {
  std::string name;  // A built-in strategy or a file.
  Command command;   // What follows "--".
};

// Throws InputError or SystemError.
Player identify(const PlayerChoice& choice);

// One whole run, within the time limit of `settings`. Throws InputError or SystemError.
Result verify_player(const PlayerChoice& choice, const Settings& settings);
std::unique_ptr<Contestant> make_contestant(const PlayerChoice& choice);

}  // namespace kinghunt
