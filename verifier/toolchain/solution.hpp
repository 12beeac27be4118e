// From a solution in any language to the command that runs it.
#pragma once

#include <filesystem>

#include "verifier/system/child.hpp"

namespace kinghunt {

// Builds a C, C++, Python, Pascal or Java file as a judge would, and gives the command that runs
// it. Any other file must be executable. Throws InputError, with the compiler's messages if any.
Command build_solution(const std::filesystem::path& file, const StopToken& stop = {});

}  // namespace kinghunt
