// Calls a strategy, and turns whatever goes wrong in the call into a failure.
#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <vector>

#include "reports/result.hpp"
#include "verifier/players/strategy/embedded/module.hpp"
#include "verifier/players/strategy/heap.hpp"
#include "verifier/players/strategy/streams.hpp"
#include "verifier/players/strategy/wrappers.hpp"
#include "verifier/referee/referee.hpp"
#include "verifier/system/guard.hpp"
#include "verifier/system/stop.hpp"

namespace kinghunt {

// Start-up, where tables are built, may take longer than a move.
inline constexpr int START_UP_SECONDS = 10;

struct FailedCall {
  NoMove kind{};
  std::string cause;
};

class Strategy {
 public:
  explicit Strategy(const Module& module) : module_(module) {}
  virtual ~Strategy() = default;

  [[nodiscard]] std::vector<Rule> rules() const;

  // One thread's way to call the strategy.
  class Caller {
   public:
    explicit Caller(Strategy& strategy) : strategy_(strategy) {}

    // As PlayerWorker::play.
    std::size_t play(std::span<StrategyTurn> turns);
    // Why the last turn that got no move got none.
    [[nodiscard]] const FailedCall& failure() const { return failure_; }

   private:
    std::size_t play_guarded(std::span<StrategyTurn> turns);
    std::size_t fail(StrategyTurn& turn, FailedCall failure);

    Strategy& strategy_;
    Heap heap_;
    FailedCall failure_;
  };

  // Each hang costs a second, so a run that counts them all has to give up at some point.
  void stop_after_hangs(std::size_t count, const StopSource& stop) {
    max_hangs_ = count;
    stop_ = stop;
  }

  // Throws Unprovable if any call so far had arithmetic that is undefined.
  void check_arithmetic() const;
  [[nodiscard]] bool had_bad_arithmetic() const { return first_bad_arithmetic_.at != nullptr; }

 protected:
  Strategy() = default;

  // Runs the strategy's code under guard, on `heap`. Only start-up is long enough to need `stop`.
  template <class Code>
  std::optional<FailedCall> attempt(Heap& heap, int seconds, Code code,
                                    const StopToken* stop = nullptr);

  // What a write to `address` would have changed, or empty if that is not the strategy's.
  [[nodiscard]] virtual std::string describe_state(const void* /*address*/) const { return ""; }

  Module module_{};
  std::optional<FailedCall> start_up_failure_;
  std::optional<StreamState> streams_;  // As start-up left them, if the strategy uses any.

 private:
  struct Question {
    Position position;
    std::optional<StrategyMemory> memory;
    bool operator==(const Question&) const = default;
  };

  static void note_exception();
  [[nodiscard]] FailedCall explain(const Death& death, int seconds) const;
  void note_bad_arithmetic();

  // The positions in which the strategy hung, so that no replay waits for the same hang again.
  std::vector<Question> hangs_;
  std::atomic<bool> has_hung_ = false;
  std::size_t max_hangs_ = SIZE_MAX;
  StopSource stop_;
  BadArithmetic first_bad_arithmetic_{};  // By its place in the source.
  std::mutex mutex_;
};

template <class Code>
std::optional<FailedCall> Strategy::attempt(Heap& heap, int seconds, Code code,
                                            const StopToken* stop) {
  const std::optional<Death> death = guarded(
      [&] {
        Heap::active = &heap;
        try {
          return code();
        } catch (...) {
          note_exception();
        }
        abandon_guarded_call();
      },
      seconds, stop);
  Heap::active = nullptr;
  heap.throw_if_short();
  if (bad_arithmetic.at != nullptr) [[unlikely]]
    note_bad_arithmetic();
  if (!death) [[likely]]
    return std::nullopt;
  if (stop != nullptr) stop->throw_if_requested();
  return explain(*death, seconds);
}

// A strategy that is linked into this program, with its tables built.
std::shared_ptr<Strategy> start_builtin(const Module& module);

// Plays whole games through the adapter, as the submission does. Throws Unprovable at hidden state.
std::unique_ptr<Contestant> strategy_contestant(std::shared_ptr<Strategy> strategy);

}  // namespace kinghunt
