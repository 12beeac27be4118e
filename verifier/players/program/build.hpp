// Builds a program so that it can run inside the verifier.
#pragma once

#include <filesystem>
#include <string>

namespace kinghunt {

struct BuiltProgram {
  std::string object;  // A shared object that holds the program, its runtime and the C++ library.
  std::string doubt;   // The compiler's warning that a variable may be used uninitialised, if any.
};

// Throws Uncaptured if the program cannot be built in this way, whatever the cause.
BuiltProgram build_program(const std::filesystem::path& source);

}  // namespace kinghunt
