// Builds a program so that it can run inside the verifier.
#pragma once

#include <filesystem>
#include <string>

#include "verifier/toolchain/compiler.hpp"

namespace kinghunt {

struct BuiltProgram {
  std::string object;  // A shared object that holds the program, its runtime and the C++ library.
  std::string doubt;   // The compiler's warning of a missing value or an unset variable, if any.
  bool uses_random_device = false;
};

// Throws Uncaptured if the program cannot be built in this way, whatever the cause.
BuiltProgram build_program(const Compiler& judge, const std::filesystem::path& source);

// A hash of the compiler, its flags and the source with all that it includes, in whatever folder.
std::string name_build(Compiler judge, const std::filesystem::path& source);

}  // namespace kinghunt
