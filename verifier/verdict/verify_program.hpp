// An unmodified C or C++ contest solution, proved by saving and restoring its memory.
// docs/programs.md says what is captured and what is trusted.
#pragma once

#include <filesystem>

#include "verifier/settings.hpp"

namespace kinghunt {

// A program that reaches state which is not captured is hunted instead, and never proved.
Result verify_program(const std::filesystem::path& source, const Settings& settings);

}  // namespace kinghunt
