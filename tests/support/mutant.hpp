// The simple strategy with a fault planted in it.
#pragma once

#include <functional>

#include "verifier/players/strategy/strategy_player.hpp"

namespace kinghunt::test {

// Only one mutant can be in use at a time.
class Mutant {
 public:
  // Sees each turn after the simple strategy has answered it, and may change it.
  using Fault = std::function<void(StrategyTurn&)>;

  explicit Mutant(Fault fault = [](StrategyTurn&) {});

  Result prove(const Settings& settings);

  Module module;
  std::shared_ptr<Strategy> strategy;
  std::optional<StrategyPlayer> player;  // Of the last proof.
};

// Plays `move` in one position.
Mutant::Fault plays_in(const Position& position, Move move);

// A rook that is far away keeps going, so no state ever comes back.
void drift(StrategyTurn& turn);

// Shuffles a rook where the simple strategy would mate.
void dither(StrategyTurn& turn);

// Plays at random in a share of positions. The seed picks the share and how wild the moves are.
Mutant::Fault seeded_fault(unsigned seed);

}  // namespace kinghunt::test
