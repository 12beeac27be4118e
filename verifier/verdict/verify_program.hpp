// A C, C++ or Pascal contest solution, proved as it is. docs/programs.md says what that covers.
#pragma once

#include <filesystem>

#include "verifier/settings.hpp"

namespace kinghunt {

// A program that the search cannot cover is hunted instead, and never proved.
Result verify_program(const std::filesystem::path& source, const Settings& settings);

}  // namespace kinghunt
