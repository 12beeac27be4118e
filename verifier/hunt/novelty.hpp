// Counts what a hunt has shown the solution, so that it can show it something else. The table only
// guides the search, so it has a fixed size and may collide.
#pragma once

#include "verifier/hunt/game_state.hpp"

namespace kinghunt {

class Novelty {
 public:
  // `slots` must be a power of two.
  explicit Novelty(std::size_t slots) : visits_(slots) {}

  // A branch in a solution tests a few things at a time, so a state is seen through a dozen
  // features, such as one rook with the king. This is high if many of them are new or rare.
  [[nodiscard]] double of(const GameState& state) const;

  // Counts a visit, and gives the novelty before it.
  double visit(const GameState& state);

 private:
  std::vector<std::uint8_t> visits_;
};

}  // namespace kinghunt
