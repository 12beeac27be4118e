// Keeps an interpreter or a virtual machine alive between games, since starting one costs as much
// as a hundred games. The runners themselves are in embedded/.
#pragma once

#include <filesystem>

#include "verifier/system/child.hpp"

namespace kinghunt {

struct ResidentRunner {
  Command command;  // For resident_contestant.
  int start_cost;   // Roughly how many moves cost as much as beginning a game.
};

// The runners for a Python or Java file, quickest first; none for another file. `fresh` is the
// command that build_solution gave for it.
std::vector<ResidentRunner> resident_runners(const std::filesystem::path& file,
                                             const Command& fresh, const StopToken& stop = {});

}  // namespace kinghunt
