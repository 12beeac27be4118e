#pragma once

#include <cstdint>
#include <optional>

#include "reports/result.hpp"
#include "verifier/system/stop.hpp"

namespace kinghunt {

// What to prove, and with how much of the machine.
struct Settings {
  int radius = CONTEST_RADIUS;
  int max_moves = CONTEST_MOVE_LIMIT;
  bool counts_all = false;
  bool audit = false;
  std::optional<Shard> shard;
  int threads = 1;
  std::uint64_t memory_limit = std::uint64_t{1} << 30;
  std::optional<double> time_limit;
  // With no time limit, a proof that cannot finish soon ends by itself, unless this is set.
  bool is_unlimited = false;
  std::uint64_t seed = 1;
  StopToken stop;
  std::optional<Board> start;  // The only start to verify. It lies within the radius.
};

}  // namespace kinghunt
