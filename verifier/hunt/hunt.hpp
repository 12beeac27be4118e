// Looks for a lost game against a player whose memory cannot be seen.
#pragma once

#include <string>

#include "verifier/hunt/tables.hpp"
#include "verifier/settings.hpp"

namespace kinghunt {

inline constexpr double DEFAULT_HUNT_SECONDS = 30;

struct Hunted {
  std::optional<Refereed> lost;
  std::string stopped;  // Why the hunt ended before its time, if it did.
  std::uint64_t moves_played = 0;
  std::vector<std::string> notes;      // About the solution.
  std::vector<std::string> run_notes;  // About this hunt.
};

// `make` is called once for each thread. A `lead` is a game to try before any other.
Hunted hunt(const MakeContestant& make, const Settings& settings, const std::optional<Trial>& lead);

}  // namespace kinghunt
