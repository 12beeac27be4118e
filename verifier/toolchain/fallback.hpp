// Other ways to build a file that the compiler refuses. Judges have older and newer compilers, and
// each refuses some code that another takes.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "verifier/toolchain/compiler.hpp"

namespace kinghunt {

struct Fallback {
  Compiler compiler;
  std::string description;  // Ends the sentence "It builds".
};

// The first variant of a judge_compiler that takes `source`, given the compiler's own `messages`.
// A standard that the user has named is kept.
std::optional<Fallback> find_fallback(const Compiler& compiler, const std::filesystem::path& source,
                                      std::string_view messages);

}  // namespace kinghunt
