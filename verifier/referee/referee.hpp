// Plays one game by the rules, in the judge's coordinates. Every game that a user is shown was
// played here.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "reports/game.hpp"

namespace kinghunt {

// White's move, or why there is none.
struct Answer {
  Move move{};
  std::string rule;
  std::optional<Failure> failure;
  std::string cause;  // Completes "At move 3, ...".

  static Answer failed(Failure kind, std::string cause) { return {{}, {}, kind, std::move(cause)}; }
};

// White. One contestant can play many games, one after another.
class Contestant {
 public:
  virtual ~Contestant() = default;

  virtual Answer begin(const Board& start) = 0;
  virtual Answer reply(Square step) = 0;
  // The judge's "0 0".
  virtual void end() {}
};

// Black. Gives a legal step, or nothing to break the game off.
using Defender = std::function<std::optional<Square>(const Game& so_far, const Board& now)>;

// Follows `script` for as long as it is legal, and then leaves it to `afterwards`.
Defender scripted(std::vector<Square> script, Defender afterwards = {});

// A game ends in mate, or in a failure, or is broken off. It ends as soon as a rook hangs.
struct Refereed {
  Game game;
  bool mate = false;
  std::optional<Failure> failure;
  std::string cause;
};

Refereed referee(Contestant& white, const Board& start, const Defender& black, int max_moves);

}  // namespace kinghunt
