#pragma once

#include <filesystem>

#include "verifier/system/child.hpp"

namespace kinghunt {

// What the compiler and the debugging information call any Pascal source.
inline constexpr const char* PASCAL_COPY = "solution.pas";

bool is_pascal(const std::filesystem::path& file);

// Builds a static executable as a judge would, in Delphi mode if it needs that. `flags` come last.
// Throws InputError with the compiler's messages.
std::filesystem::path build_pascal(const std::filesystem::path& source, const StopToken& stop,
                                   const Command& flags = {});

}  // namespace kinghunt
