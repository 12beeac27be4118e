// Ends work early. Whoever sets a limit holds a StopSource, and long loops poll its StopToken.
//
// Sources form a tree: the process has one for signals, each run one below that, and a phase may
// have one below its run. A stop reaches everything below the source and nothing above it, and is
// never withdrawn. Work that must finish after a stop is given another token.
#pragma once

#include <atomic>
#include <memory>
#include <optional>
#include <stop_token>

#include "verifier/system/errors.hpp"

namespace kinghunt {

class StopToken {
 public:
  // A token that is never stopped.
  StopToken() = default;

  // Null while the work may go on. One relaxed load, so also safe in a signal handler.
  [[nodiscard]] const char* reason() const {
    return state_->reason.load(std::memory_order_relaxed);
  }
  [[nodiscard]] bool requested() const { return reason() != nullptr; }
  void throw_if_requested() const {
    if (const char* why = reason()) throw Stopped(why);
  }

 private:
  friend class StopSource;

  struct State {
    std::atomic<const char*> reason;
    std::stop_source children;
  };

  std::shared_ptr<State> state_ = std::make_shared<State>();
};

// Copies share one state, which lasts for as long as any of them or of their tokens.
class StopSource {
 public:
  StopSource() = default;
  // Stops when `parent` does, or after `seconds` with the reason "the time limit was reached".
  explicit StopSource(const StopToken& parent, std::optional<double> seconds = {});

  // The first reason stands. `reason` must be a literal. Not for signal handlers.
  void request(const char* reason) const;

  [[nodiscard]] const StopToken& token() const { return token_; }

 private:
  struct ChildState;
  static void request(StopToken::State& state, const char* reason);

  StopToken token_;
};

// From the first call on, SIGINT, SIGTERM and SIGHUP stop this token instead of ending the process.
StopToken stop_on_signals();

}  // namespace kinghunt
