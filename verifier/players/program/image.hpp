#pragma once

#include "verifier/players/program/debug_info.hpp"

namespace kinghunt {

// A built program, ready to be run.
struct ProgramImage {
  ProgramImage(const std::filesystem::path& file, SourceNames names)
      : executable(file), debug_info(executable, std::move(names)) {}

  x86::Executable executable;
  DebugInfo debug_info;
};

}  // namespace kinghunt
