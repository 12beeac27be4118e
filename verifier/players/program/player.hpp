// A program as the exhaustive search sees it.
#pragma once

#include <chrono>
#include <string>

#include "verifier/players/program/instance.hpp"
#include "verifier/search/player.hpp"
#include "verifier/settings.hpp"

namespace kinghunt {

class ProgramPlayer {
 public:
  // A program's moves cost more than its trips to the memo.
  static constexpr bool SCOUTED = false;

  class Worker {
   public:
    using Key = StateKey;
    using Turn = ProgramTurn;

    explicit Worker(ProgramPlayer& player) : player_(player) {}

    std::size_t play(std::span<Turn> turns);
    Outcome find(Key key) {
      if (key != last_key_ || !last_outcome_.known()) last_outcome_ = player_.memo_.find(key);
      last_key_ = key;
      return last_outcome_;
    }
    Outcome store(Key key, Outcome outcome) { return player_.memo_.store(key, outcome); }

   private:
    void name_states(std::span<Turn> turns);

    ProgramPlayer& player_;
    std::optional<Instance> instance_;
    Key last_key_{};
    Outcome last_outcome_;
  };

  // `real` is the normal build, as a process.
  ProgramPlayer(ProgramImage image, Contestant& real, const Settings& settings);

  void forget() { memo_.clear(); }
  Contestant& contestant() { return real_; }

  // The run's token, which the memory limit stops too.
  [[nodiscard]] const StopToken& stop() const { return stop_.token(); }

  // After this, `play` throws OutOfTime.
  std::optional<std::chrono::steady_clock::time_point> deadline;

 private:
  ProgramImage image_;
  Contestant& real_;
  std::uint64_t memory_limit_;
  StateMemo memo_;
  StopSource stop_;
};

static_assert(SearchablePlayer<ProgramPlayer>);

}  // namespace kinghunt
