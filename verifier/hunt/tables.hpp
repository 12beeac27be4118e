// Plays a round of games side by side, with an outcome that does not depend on how many tables
// there are or which of them is quickest.
#pragma once

#include <chrono>
#include <memory>
#include <mutex>

#include "verifier/referee/referee.hpp"
#include "verifier/system/stop.hpp"
#include "verifier/system/threads.hpp"

namespace kinghunt {

using MakeContestant = std::function<std::unique_ptr<Contestant>()>;
using Deadline = std::chrono::steady_clock::time_point;

// A game to be played.
struct Trial {
  Board start{};
  Defender black;
  Game precedent;  // An earlier game from this start, if any, which White should repeat.
};

inline bool was_played(const Refereed& game) { return game.failure || !game.game.moves.empty(); }

class Tables {
 public:
  Tables(const MakeContestant& make, int threads, int max_moves, StopToken stop);

  // The games in order, up to and including the first that is `wanted`. At the deadline, or once
  // the run is stopped, games are broken off and the rest are empty.
  std::vector<Refereed> play(const std::vector<Trial>& trials,
                             const std::function<bool(const Refereed&)>& wanted, Deadline deadline);

  // With no other game beside it and no deadline. Nothing if the run is stopped.
  std::optional<Refereed> play_alone(const Trial& trial);

  // Why games can no longer be played; empty while they can.
  [[nodiscard]] const std::string& stopped() const { return stopped_; }
  [[nodiscard]] std::uint64_t moves_played() const { return moves_played_; }

 private:
  std::vector<std::unique_ptr<Contestant>> whites_;
  Threads threads_;
  int max_moves_;
  StopToken stop_;
  std::mutex mutex_;
  std::string stopped_;
  std::uint64_t moves_played_ = 0;
};

}  // namespace kinghunt
