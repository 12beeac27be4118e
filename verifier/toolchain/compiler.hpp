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
  Variables variables;

  // Runs the compiler in `folder`, or else in the current one, which relative paths in `command`
  // expect. Its temporary files are removed however it ends. A full disk is a SystemError.
  [[nodiscard]] Finished try_run(const Command& arguments,
                                 const std::filesystem::path& folder = {}) const;
  // The same, but a failure is an InputError with the compiler's own messages.
  void run(const Command& arguments, const std::filesystem::path& folder = {}) const;

  [[nodiscard]] bool accepts(const std::string& flag) const;
  [[nodiscard]] Compiler with(const Command& flags) const;

  // For cached_build: a hash of all that compiling a C or C++ file reads. That is the file with
  // its headers expanded, and the flags as they reach the compiler through any wrapper. Throws
  // as `run` does.
  [[nodiscard]] std::string fingerprint(const std::filesystem::path& source) const;
  [[nodiscard]] std::string fingerprint_of_text(std::string_view text) const;
};

// An uninitialised variable then holds nonsense instead of a lucky zero. GCC has it from 12.
inline constexpr const char* POISON_FLAG = "-ftrivial-auto-var-init=pattern";

// The words of an environment variable such as CXX, or else `usual`.
Command compiler_command(const char* variable, const char* usual);
// The compiler that they name. Throws SystemError if it cannot be run.
Compiler find_compiler(const char* variable, const char* usual, const StopToken& stop);

}  // namespace kinghunt
