// A program as the exhaustive search sees it.
#pragma once

#include <memory>
#include <mutex>
#include <utility>

#include "verifier/players/program/instance.hpp"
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
    Worker(const Worker&) = delete;
    Worker& operator=(const Worker&) = delete;
    ~Worker();

    std::size_t play(std::span<Turn> turns);
    Outcome find(Key key) {
      if (key != last_key_ || !last_outcome_.known()) last_outcome_ = player_.memo_.find(key);
      last_key_ = key;
      return last_outcome_;
    }
    Outcome store(Key key, Outcome outcome) { return player_.memo_.store(key, outcome); }

    // See RefiningWorker.
    bool has_refined() { return std::exchange(has_refined_, false); }
    void play_again(Turn& turn) { instance().replay(turn); }

    Instance& instance();

   private:
    ProgramPlayer& player_;
    std::unique_ptr<Instance> instance_;
    bool has_refined_ = false;
    std::uint64_t calls_ = 0;
    Key last_key_{};
    Outcome last_outcome_;
  };

  // `real` is the normal build, as a process. Both must outlive the player.
  ProgramPlayer(const ProgramImage& program, Contestant& real, const Settings& settings,
                EngineOptions options = {});

  void forget() { memo_.clear(); }
  Contestant& contestant() { return real_; }

  // The run's token, which the memory limit stops too.
  [[nodiscard]] const StopToken& stop() const { return stop_.token(); }

  const ProgramImage& image;
  Liveness liveness;
  ReachedCode reached;

 private:
  Contestant& real_;
  EngineOptions options_;
  std::uint64_t memory_limit_;
  StateMemo memo_;
  StopSource stop_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<Instance>> idle_;  // Their translations are worth keeping.
};

static_assert(SearchablePlayer<ProgramPlayer> && RefiningWorker<ProgramPlayer::Worker>);

}  // namespace kinghunt
