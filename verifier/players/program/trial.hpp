// A check that comes before a program's proof.
#pragma once

#include "verifier/players/program/player.hpp"

namespace kinghunt {

// Plays seeded games against the normal build, where addresses and uninitialised bytes differ.
// Throws Uncaptured unless the searched program answers the same.
void compare_builds(ProgramPlayer& player, Contestant& process, const Settings& settings);

}  // namespace kinghunt
