// Loads a program's shared object into a window. Unlike dlopen, this chooses the address, makes any
// number of copies, runs none of their code, and binds only the imports that are allowed.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "verifier/players/program/window.hpp"

namespace kinghunt {

struct ProgramImage {
  std::string_view object;
  bool has_stand_ins = false;  // See find_stand_in.
};

struct LoadedProgram {
  Offset entry = 0;
  Range globals{};
  // Each is bound to its own place in Window::TRAPS, so that any use faults and can be named.
  std::vector<std::string> forbidden_imports;
};

// The distance between two traps, which leaves room for an import that is a variable.
inline constexpr Offset TRAP_BYTES = 256;

// Throws Uncaptured if the object needs more than this loader does.
LoadedProgram load_program(ProgramImage image, const Window& window);

}  // namespace kinghunt
