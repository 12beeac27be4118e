// Builds users' code with the system's compilers, and keeps what was built.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

#include "verifier/system/child.hpp"

namespace kinghunt {

struct Compiler {
  Command command;
  std::string identity;  // The command and its version, for cache keys.

  // Compiles in `folder`. Throws InputError with the compiler's own messages.
  void run(const Command& arguments, const std::filesystem::path& folder = {}) const;

  [[nodiscard]] bool accepts(const std::string& flag) const;
};

// An uninitialised variable then holds nonsense instead of a lucky zero. GCC has it from 12.
inline constexpr const char* POISON_FLAG = "-ftrivial-auto-var-init=pattern";

// The compiler that an environment variable such as CXX names, or else `usual`.
Compiler find_compiler(const char* variable, const char* usual);

// The folder that `build` filled for this `identity`, which must hold everything that the build
// depends on. An entry appears whole or not at all, so runs can share the cache.
std::filesystem::path cached_build(std::string_view identity,
                                   const std::function<void(const std::filesystem::path&)>& build);

}  // namespace kinghunt
