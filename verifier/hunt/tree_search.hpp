// Plays far starts against every defence, and climbs to the start with the longest game.
//
// It is a depth-first search with a transposition table that ignores the player's memory: two games
// that reach one position are taken to go on alike. So it is as quick against a solution that keeps
// a history as against one that does not, and it proves nothing. A fault that depends on the way to
// a position can hide from it, so the longest lines in the table are also played as whole games.
#pragma once

#include <atomic>

#include "verifier/hunt/game_pool.hpp"
#include "verifier/hunt/start_space.hpp"

namespace kinghunt {

class TreeSearch {
 public:
  // `table_slots` must be a power of two.
  TreeSearch(const StartSpace& starts, std::uint64_t seed, std::size_t table_slots);
  ~TreeSearch();

  // Goes on for about this many moves, and gives a lost game. The contestants must be Rewindable.
  std::optional<Refereed> advance(GamePool& pool, std::uint64_t moves);

  // A start that is searched twice counts twice.
  [[nodiscard]] std::uint64_t starts_searched() const { return starts_searched_; }

 private:
  class Climber;

  Board next_listed_start();

  // The most moves that White needs from a position; 0 if that is not known.
  [[nodiscard]] int find(std::uint64_t key) const;
  void store(std::uint64_t key, int moves);

  const StartSpace& starts_;
  std::uint64_t seed_;
  std::vector<std::atomic<std::uint64_t>> table_;  // A key, with the moves as its low byte.
  std::vector<Climber> climbers_;                  // One for each thread.
  std::atomic<std::uint64_t> listed_ = 0;
  std::atomic<std::uint64_t> starts_searched_ = 0;
};

}  // namespace kinghunt
