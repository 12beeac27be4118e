#include "verifier/players/strategy/loaded.hpp"

#include <fmt/format.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cassert>
#include <cstring>
#include <functional>
#include <thread>

#include "strategy/game_loop.hpp"
#include "verifier/system/stop.hpp"

namespace kinghunt {
namespace {

bool holds(std::span<std::byte> bytes, const void* address) {
  return reinterpret_cast<std::uintptr_t>(address) -
             reinterpret_cast<std::uintptr_t>(bytes.data()) <
         bytes.size();
}

CompiledStrategy unobjectionable(CompiledStrategy compiled) {
  if (const std::string objection = compiled.objection(); !objection.empty())
    throw Unprovable(objection);
  return compiled;
}

// Runs a job in a copy of this process, for as long as start-up may take.
class Fork {
 public:
  explicit Fork(const std::function<bool()>& job) : pid_(fork()) {
    if (pid_ < 0) throw std::bad_alloc();
    if (pid_ > 0) return;
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    const rlimit patience{START_UP_SECONDS,
                          START_UP_SECONDS};  // The guard's clock is not inherited.
    setrlimit(RLIMIT_CPU, &patience);
    try {
      _exit(job() ? 0 : 1);
    } catch (...) {
      _exit(1);
    }
  }
  Fork(const Fork&) = delete;
  Fork& operator=(const Fork&) = delete;
  ~Fork() {
    if (pid_ > 0 && kill(pid_, SIGKILL) == 0) waitpid(pid_, nullptr, 0);
  }

  bool succeeds(const StopToken& stop) {
    int status = -1;
    while (waitpid(pid_, &status, WNOHANG) == 0) {
      stop.throw_if_requested();
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
    pid_ = 0;
    return status == 0;
  }

 private:
  pid_t pid_;
};

// Plays the rehearsals through `ask`, which answers a turn or says how the call failed.
template <class Rehearsal, class Ask>
Rehearsal rehearse_with(bool backwards, Ask ask) {
  Rehearsal rehearsal;
  for (int game = 0; game < REHEARSALS && !rehearsal.failure; ++game) {
    std::optional<StrategyTurn> previous;
    rehearse(backwards ? REHEARSALS - 1 - game : game, [&](const Position& position) {
      StrategyTurn turn{.position = position, .previous = previous ? &*previous : nullptr};
      rehearsal.failure = ask(turn);
      previous = turn;
      return rehearsal.moves.emplace_back(rehearsal.failure ? Move{} : turn.decision.move);
    });
  }
  return rehearsal;
}

}  // namespace

LoadedStrategy::ReadOnly::ReadOnly(std::span<std::byte> bytes) {
  const std::size_t lead =
      reinterpret_cast<std::uintptr_t>(bytes.data()) % static_cast<std::size_t>(getpagesize());
  pages_ = {bytes.data() - lead, bytes.size() + lead};
  if (mprotect(pages_.data(), pages_.size(), PROT_READ) != 0) {
    throw Unprovable(
        fmt::format("cannot make the strategy's memory read-only: {}", std::strerror(errno)));
  }
}

LoadedStrategy::ReadOnly::~ReadOnly() {
  mprotect(pages_.data(), pages_.size(), PROT_READ | PROT_WRITE);
}

LoadedStrategy::LoadedStrategy(CompiledStrategy compiled, const StopToken& stop, std::size_t room)
    : compiled_(unobjectionable(std::move(compiled))), library_(compiled_.library()) {
  if (globals_.size() > room) {
    throw Stopped(fmt::format(
        "the strategy's global and static variables ({} MiB) do not fit within the memory limit",
        globals_.size() >> 20));
  }
  start_up_heap_.limit_to(room - globals_.size());
  std::unique_lock<std::recursive_mutex> streams_lock;
  if (compiled_.uses_streams()) streams_lock = StreamState::initial().install();
  start_up_failure_ =
      attempt(start_up_heap_, START_UP_SECONDS, [&] { library_.run_constructors(); }, &stop);
  if (start_up_failure_) {
    start_up_failure_->cause += ", while its globals are initialised";
    return;
  }
  module_ = *static_cast<const Module*>(library_.find(CompiledStrategy::MODULE_SYMBOL));
  freeze();
  const std::optional<FailedCall> failure = rehearse_frozen(stop).failure;
  if (failure && failure->kind == NoMove::HIDDEN_STATE) {
    build_lazy_tables(stop);
  } else if (failure) {
    rehearsal_failure_ = failure->cause;
  }
}

void LoadedStrategy::freeze() {
  frozen_globals_.emplace(globals_);
  frozen_heap_.emplace(start_up_heap_.bytes());
  if (compiled_.uses_streams()) streams_ = StreamState::current();
}

// The strategy writes during its first games. That is a table built on first use only if it comes
// out the same whichever game is first, is never written again, and changes no move.
void LoadedStrategy::build_lazy_tables(const StopToken& stop) {
  frozen_globals_.reset();
  frozen_heap_.reset();
  const Mapping backwards_globals = map_pages(globals_.size(), MAP_SHARED);
  if (streams_) static_cast<void>(streams_->install());
  Fork backwards([&] {
    const bool survived = !rehearse_writable(true, stop).failure;
    std::memcpy(backwards_globals.get(), globals_.data(), globals_.size());
    return survived;
  });
  const Rehearsal first = rehearse_writable(false, stop);
  const bool backwards_survived = backwards.succeeds(stop);
  freeze();
  if (first.failure) {
    rehearsal_failure_ = first.failure->cause;
    return;
  }

  const Rehearsal second = rehearse_frozen(stop);
  if (second.failure) throw Unprovable(second.failure->cause);
  const auto differing =
      std::mismatch(globals_.begin(), globals_.end(), backwards_globals.get()).first;
  if (backwards_survived && differing == globals_.end() && first.moves == second.moves) return;
  throw Unprovable(fmt::format(
      "the strategy keeps something from an earlier call in {}; keep state in Memory, "
      "the second argument of play(), and fill tables at namespace scope",
      backwards_survived && differing != globals_.end() ? describe_state(&*differing)
                                                        : "a global or static variable"));
}

LoadedStrategy::Rehearsal LoadedStrategy::rehearse_frozen(const StopToken& stop) {
  assert(frozen_globals_ && frozen_heap_);
  Caller caller(*this);
  return rehearse_with<Rehearsal>(false, [&](StrategyTurn& turn) {
    stop.throw_if_requested();
    caller.play({&turn, 1});
    return turn.decision.no_move != NoMove::NONE ? std::optional(caller.failure()) : std::nullopt;
  });
}

LoadedStrategy::Rehearsal LoadedStrategy::rehearse_writable(bool backwards, const StopToken& stop) {
  return rehearse_with<Rehearsal>(backwards, [&](StrategyTurn& turn) {
    stop.throw_if_requested();
    Batch batch{&turn, 1, &guard_ticks(), 0};
    return attempt(start_up_heap_, START_UP_SECONDS, [&] { module_.play(batch); }, &stop);
  });
}

std::string LoadedStrategy::describe_state(const void* address) const {
  if (holds(globals_, address))
    return compiled_.describe_data(reinterpret_cast<std::uintptr_t>(address) - library_.base());
  return holds(start_up_heap_.bytes(), address) ? "heap memory that a global owns" : "";
}

}  // namespace kinghunt
