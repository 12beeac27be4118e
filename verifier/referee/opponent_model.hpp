// A guess at how White will play, for a defender that cannot ask.
//
// Nearly every solution holds a rank and a file behind Black with its rooks, and walks the king up.
// They differ in how far Black may get from those two fences before a rook follows. A defender
// that knows this can gain room while it is free, and spend it on running later.
#pragma once

#include "reports/game.hpp"
#include "strategy/rules.hpp"

namespace kinghunt {

class OpponentModel {
 public:
  // The model that agrees best with White's moves so far.
  explicit OpponentModel(const Game& so_far);

  // Those of Black's candidate replies that hold out longest against the model, as far as a beam
  // search can tell.
  [[nodiscard]] Steps longest_lasting(const Position& position, Steps candidates) const;

  // How far Black may get from the fence opposite the white king, and from the other one.
  struct Slack {
    int back;
    int side;
  };

 private:
  Slack slack_{};
};

}  // namespace kinghunt
