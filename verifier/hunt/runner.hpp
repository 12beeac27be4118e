// The ways in which a hunt can run one player.
#pragma once

#include <functional>
#include <memory>

#include "verifier/referee/referee.hpp"

namespace kinghunt {

// A contestant that can return to an earlier point of its game without playing it again.
class Rewindable : public Contestant {
 public:
  // Undoes the last call of begin or reply.
  virtual void take_back() = 0;
};

struct Runner {
  // Called once by each thread that plays, which then keeps the contestant to itself.
  std::function<std::unique_ptr<Contestant>()> make;
  // How many games of two or three moves go with each whole game. They pay only where a game is
  // cheap to begin.
  int openings_per_game = 0;
  bool is_rewindable = false;
};

}  // namespace kinghunt
