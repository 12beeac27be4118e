// Decides when a silent solution has failed. No limit is on the time of day, so a busy machine
// cannot refute anyone.
#pragma once

#include <chrono>
#include <optional>

#include "verifier/players/process/activity.hpp"
#include "verifier/referee/referee.hpp"

namespace kinghunt {

// Lasts for one move.
class Watchdog {
 public:
  static constexpr std::chrono::milliseconds PERIOD{20};

  // Call once a period. A solution that is `starting_up` has not yet read its first line.
  std::optional<Answer> check(const Activity& now, bool starting_up);

 private:
  std::optional<double> processor_seconds_before_;
  bool starting_up_ = false;
  std::chrono::milliseconds asleep_{};
  std::chrono::milliseconds reading_{};
  std::uint64_t switches_ = 0;
  int deadlocked_checks_ = 0;
};

}  // namespace kinghunt
