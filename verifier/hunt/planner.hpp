// Chooses the whole games of a hunt, round by round, from the seed and the games before.
#pragma once

#include <map>

#include "strategy/symmetry.hpp"
#include "verifier/hunt/game_pool.hpp"
#include "verifier/hunt/start_space.hpp"
#include "verifier/hunt/tactics.hpp"

namespace kinghunt {

class Planner {
 public:
  Planner(const StartSpace& starts, std::uint64_t seed, std::size_t table_slots);

  // The trials read what has been learnt, so they must all be over before the next call to either.
  std::vector<Trial> next_round();
  void learn(const Game& mated);

 private:
  // A reply that a game did not take.
  struct Fork {
    double novelty = 0;
    GameState state;
  };

  struct Arrival {
    std::shared_ptr<const Game> game;
    int replies = 0;
    int returns = 0;  // How often a game has been planned from here.

    [[nodiscard]] std::ptrdiff_t moves_left() const { return std::ssize(game->moves) - replies; }
  };

  Trial next_trial();
  Trial fresh_start(StartKind kind);
  Trial open(const Board& start);
  Trial branch();
  Trial prolong();
  Trial roam();
  Defender defend(Tactics tactics);
  [[nodiscard]] Fork best_fork(const Game& game) const;

  const StartSpace& starts_;
  Random random_;
  std::vector<Board> tiny_starts_ = tiny_starts(random_);  // Those not yet played.
  Experience experience_;
  std::uint64_t planned_ = 0;
  std::multimap<double, Game> frontier_;  // By the novelty that each was last thought to offer.
  // The longest game for each direction of the white king at the start. Climbing from each keeps
  // the long games varied, and gets past a local best.
  std::array<Game, SYMMETRIES> longest_;
  // For each square that Black has stood on, the game that got there with the most moves to come.
  std::map<Square, Arrival> arrivals_;
};

}  // namespace kinghunt
