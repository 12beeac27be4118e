// Plays games in parallel, with an outcome that does not depend on the number of threads or on
// which of them is quickest.
#pragma once

#include <tbb/enumerable_thread_specific.h>

#include "verifier/hunt/runner.hpp"
#include "verifier/settings.hpp"
#include "verifier/system/threads.hpp"

namespace kinghunt {

// A game to be played.
struct Trial {
  Board start{};
  Defender black;
};

struct GameCount {
  std::uint64_t whole_games = 0;
  std::uint64_t moves = 0;
  Game longest;

  void add(const GameCount& other);
};

class GamePool {
 public:
  // One thread's contestant, and what it has played.
  struct Worker {
    Refereed play(const Board& start, const Defender& black);

    std::unique_ptr<Contestant> white;
    int max_moves = 0;
    StopToken pause;
    GameCount count;
  };

  // Once `pause` is requested, games are broken off between moves.
  GamePool(Runner runner, const Settings& settings, StopToken pause);

  // Runs jobs 0 to count - 1, and gives the game of the first that returns one. Later jobs may be
  // left out, as are all after a pause. Passes on what a contestant throws, unless a job succeeded.
  using Job = std::function<std::optional<Refereed>(Worker&, std::size_t)>;
  struct Found : Refereed {
    std::size_t job;
  };
  std::optional<Found> find_first(std::size_t count, const Job& job);

  [[nodiscard]] int threads() const { return thread_count_; }
  [[nodiscard]] GameCount count() const;

 private:
  Runner runner_;
  int max_moves_;
  StopToken pause_;
  int thread_count_;
  Threads threads_;
  tbb::enumerable_thread_specific<Worker> workers_;
};

}  // namespace kinghunt
