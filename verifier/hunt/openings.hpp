// Plays the first few moves from very many starts. Most of a solution's special cases are in its
// opening, and a short game costs a fraction of a whole one.
#pragma once

#include <atomic>

#include "verifier/hunt/game_pool.hpp"
#include "verifier/hunt/start_space.hpp"

namespace kinghunt {

class OpeningSweep {
 public:
  OpeningSweep(const StartSpace& starts, std::uint64_t seed) : starts_(starts), seed_(seed) {}

  // Goes on for about `count` more starts, and gives the first lost game.
  std::optional<Refereed> advance(GamePool& pool, std::size_t count);

  [[nodiscard]] std::uint64_t played() const { return played_; }

 private:
  [[nodiscard]] Board start(std::uint64_t index, Random& random) const;

  const StartSpace& starts_;
  std::uint64_t seed_;
  std::uint64_t batches_ = 0;
  std::atomic<std::uint64_t> played_ = 0;
};

}  // namespace kinghunt
