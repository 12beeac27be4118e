// A solution in any language, refereed over real pipes as a judge would.
#pragma once

#include <filesystem>
#include <memory>

#include "verifier/referee/referee.hpp"
#include "verifier/system/child.hpp"

namespace kinghunt {

// Starts the command afresh for each game. Its moves throw Stopped once the run is stopped, and
// InputError if the command cannot be run at all.
std::unique_ptr<Contestant> process_contestant(Command command);

// Builds a C, C++, Python, Pascal or Java file as a judge would, and gives the command that runs
// it. Any other file must be executable. Throws InputError, with the compiler's messages if any.
Command build_solution(const std::filesystem::path& file);

}  // namespace kinghunt
