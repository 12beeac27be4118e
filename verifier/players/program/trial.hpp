// Short runs that decide whether a program's proof is worth starting.
#pragma once

#include <chrono>

#include "verifier/players/program/player.hpp"

namespace kinghunt {

struct TrialRun {
  bool finished = false;  // In time, or at a hang.
  bool lost = false;
  bool moves_slowly = false;
  bool games_stay_apart = false;  // Then even radius 2 will take long.
};

// Searches radius 1 on one thread.
TrialRun try_smallest_radius(ProgramPlayer& player, const Settings& settings,
                             std::chrono::seconds patience);

// Plays seeded games against the normal build, where addresses and uninitialised bytes differ.
// Throws Uncaptured unless the searched program answers the same.
void compare_builds(ProgramPlayer& player, Contestant& process, const Settings& settings);

}  // namespace kinghunt
