// Stale bytes keep equal states apart. This removes those that the compiler leaves on the stack.
#pragma once

#include <string>

#include "verifier/players/program/assembly.hpp"

namespace kinghunt {

// Rewrites GCC's assembly so that a function which may wait for input zeroes its frame on entry,
// and its dead registers and spill slots before each call that may wait. The code can read none
// of these, so it behaves as before.
std::string scrub(const std::vector<AssemblyLine>& file);

}  // namespace kinghunt
