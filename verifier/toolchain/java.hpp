// Builds a Java solution.
#pragma once

#include <filesystem>

#include "verifier/system/child.hpp"

namespace kinghunt {

// Builds one Java file, whatever it and its classes are called.
Command build_java(const std::filesystem::path& source, const StopToken& stop);

}  // namespace kinghunt
