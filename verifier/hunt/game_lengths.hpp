// Learns from whole games how long Black can last from each position, by real-time dynamic
// programming: after a game, each of its positions gets one move more than its best reply.
//
// A position that was never met gets the best value of those like it, plus one. So Black tries
// what has worked elsewhere, and prefers the untried. The table may collide, as it only guides.
#pragma once

#include "verifier/hunt/game_state.hpp"

namespace kinghunt {

class GameLengths {
 public:
  // `slots` must be a power of two.
  explicit GameLengths(std::size_t slots) : moves_(slots) {}

  // White is to move.
  [[nodiscard]] int estimate(const Position& position) const;
  void learn(const Game& game);

 private:
  [[nodiscard]] std::size_t slot(const Position& position, int coarseness) const;

  std::vector<std::uint8_t> moves_;  // 0 is unknown.
};

}  // namespace kinghunt
