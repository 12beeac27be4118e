// Chooses the games of a hunt, round by round, from the seed and the games before.
#pragma once

#include <map>

#include "verifier/hunt/atlas.hpp"
#include "verifier/hunt/tables.hpp"
#include "verifier/referee/random_starts.hpp"

namespace kinghunt {

class Planner {
 public:
  Planner(int radius, std::uint64_t seed) : radius_(radius), dice_(seed) {}

  // The trials read the atlas, so they must all be over before the next call to either of these.
  std::vector<Trial> next_round();
  void learn(const Game& game);

  [[nodiscard]] const Atlas& atlas() const { return atlas_; }
  [[nodiscard]] std::uint64_t games() const { return games_; }
  [[nodiscard]] std::size_t longest_game() const { return longest_.moves.size(); }

 private:
  // A reply that a game did not take.
  struct Fork {
    double promise = 0;
    Turn turn;
  };

  Trial next_trial();
  Trial fresh_start(StartKind kind);
  Trial open(const Board& start);
  Trial branch();
  Trial prolong();
  [[nodiscard]] Fork best_fork(const Game& game) const;

  int radius_;
  Dice dice_;
  std::vector<Board> tiny_starts_ = tiny_starts(dice_);  // Those not yet played.
  Atlas atlas_;
  std::uint64_t games_ = 0;
  std::uint64_t planned_ = 0;
  std::multimap<double, Game> frontier_;  // By what the best fork promised when last looked at.
  Game longest_;
};

}  // namespace kinghunt
