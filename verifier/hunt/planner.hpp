// Chooses the whole games of a hunt, round by round, from the seed and the games before.
#pragma once

#include <map>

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

  Trial next_trial();
  Trial fresh_start(StartKind kind);
  Trial open(const Board& start);
  Trial branch();
  Trial prolong();
  Defender defend(Tactics tactics);
  [[nodiscard]] Fork best_fork(const Game& game) const;

  const StartSpace& starts_;
  Random random_;
  std::vector<Board> tiny_starts_ = tiny_starts(random_);  // Those not yet played.
  Experience experience_;
  std::uint64_t planned_ = 0;
  std::multimap<double, Game> frontier_;  // By the novelty that each was last thought to offer.
  Game longest_;                          // Since the last restart.
  int games_since_longer_ = 0;
};

}  // namespace kinghunt
