// Finds and runs the system's compilers.
#pragma once

#include <filesystem>
#include <string>

#include "verifier/system/child.hpp"

namespace kinghunt {

struct Compiler {
  Command command;
  std::string identity;  // The command and its version, for cache keys.
  StopToken stop;        // Ends a compilation with Stopped.

  // Compiles in `folder`. Throws InputError with the compiler's own messages.
  void run(const Command& arguments, const std::filesystem::path& folder = {}) const;

  [[nodiscard]] bool accepts(const std::string& flag) const;
};

// An uninitialised variable then holds nonsense instead of a lucky zero. GCC has it from 12.
inline constexpr const char* POISON_FLAG = "-ftrivial-auto-var-init=pattern";

// The compiler that an environment variable such as CXX names, or else `usual`.
Compiler find_compiler(const char* variable, const char* usual, const StopToken& stop);

}  // namespace kinghunt
