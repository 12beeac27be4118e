#include "verifier/players/strategy/loaded.hpp"

#include <dlfcn.h>
#include <fmt/format.h>
#include <link.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>

#include "reports/input_error.hpp"
#include "strategy/game_loop.hpp"
#include "verifier/system/stop.hpp"

namespace kinghunt {
namespace {

// The span of the writable segments of the shared object that is loaded at `base`.
std::span<std::byte> writable_bytes(std::uintptr_t base) {
  struct Search {
    std::uintptr_t base;
    std::uintptr_t first = UINTPTR_MAX;
    std::uintptr_t end = 0;
  } search{base};
  dl_iterate_phdr(
      [](dl_phdr_info* object, std::size_t, void* erased) {
        Search& found = *static_cast<Search*>(erased);
        for (const auto& segment : std::span(object->dlpi_phdr, object->dlpi_phnum)) {
          if (object->dlpi_addr != found.base || segment.p_type != PT_LOAD ||
              (segment.p_flags & PF_W) == 0)
            continue;
          found.first = std::min(found.first, found.base + segment.p_vaddr);
          found.end = std::max(found.end, found.base + segment.p_vaddr + segment.p_memsz);
        }
        return 0;
      },
      &search);
  return {reinterpret_cast<std::byte*>(search.first), search.end - search.first};
}

bool holds(std::span<std::byte> bytes, const void* address) {
  return reinterpret_cast<std::uintptr_t>(address) -
             reinterpret_cast<std::uintptr_t>(bytes.data()) <
         bytes.size();
}

// Plays the rehearsals through `ask`, which answers a turn or gives the failure.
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

LoadedStrategy::LoadedStrategy(CompiledStrategy compiled) : compiled_(std::move(compiled)) {
  if (const std::string influence = compiled_.outside_influence(); !influence.empty())
    throw Unprovable(influence);
  open();
  if (start_up_failure_) return;
  freeze();
  const std::optional<FailedCall> failure = rehearse_frozen().failure;
  if (failure && failure->kind == NoMove::HIDDEN_STATE) {
    build_lazy_tables();
  } else if (failure) {
    rehearsal_failure_ = failure->cause;
  }
}

void LoadedStrategy::open() {
  const std::string path = compiled_.library();
  void* library = nullptr;
  start_up_failure_ =
      attempt(start_up_heap_, START_UP_SECONDS, [&] { library = dlopen(path.c_str(), RTLD_NOW); });
  if (start_up_failure_) {
    start_up_failure_->cause += ", while its globals are initialised";
    return;
  }
  link_map* map = nullptr;
  if (library == nullptr || dlinfo(library, RTLD_DI_LINKMAP, &map) != 0) {
    throw InputError(fmt::format("cannot load the compiled strategy: {}", dlerror()));
  }
  module_ = *static_cast<const Module*>(dlsym(library, CompiledStrategy::MODULE_SYMBOL));
  base_ = map->l_addr;
  globals_ = writable_bytes(base_);
}

void LoadedStrategy::freeze() {
  frozen_globals_.emplace(globals_);
  frozen_heap_.emplace(start_up_heap_.bytes());
}

// The strategy writes during its first games. That is a table built on first use only if it comes
// out the same whichever game is first, is never written again, and changes no move.
void LoadedStrategy::build_lazy_tables() {
  frozen_globals_.reset();
  frozen_heap_.reset();
  const Mapping twin_globals = map_pages(globals_.size(), MAP_SHARED);
  const pid_t twin = fork();
  if (twin == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    const rlimit patience{START_UP_SECONDS,
                          START_UP_SECONDS};  // The guard's clock is not inherited.
    setrlimit(RLIMIT_CPU, &patience);
    const bool survived = !rehearse_thawed(true).failure;
    std::memcpy(twin_globals.get(), globals_.data(), globals_.size());
    _exit(survived ? 0 : 1);
  }
  const Rehearsal first = rehearse_thawed(false);
  int twin_status = -1;
  if (twin > 0) waitpid(twin, &twin_status, 0);
  freeze();
  if (first.failure) {
    rehearsal_failure_ = first.failure->cause;
    return;
  }

  const Rehearsal second = rehearse_frozen();
  if (second.failure) throw Unprovable(second.failure->cause);
  const auto differing = std::mismatch(globals_.begin(), globals_.end(), twin_globals.get()).first;
  if (twin_status == 0 && differing == globals_.end() && first.moves == second.moves) return;
  throw Unprovable(
      fmt::format("the strategy keeps something from an earlier call in {}; keep state in Memory, "
                  "the second argument of play(), and fill tables at namespace scope",
                  twin_status == 0 && differing != globals_.end() ? describe_state(&*differing)
                                                                  : "a global or static variable"));
}

LoadedStrategy::Rehearsal LoadedStrategy::rehearse_frozen() {
  Caller caller(*this);
  return rehearse_with<Rehearsal>(false, [&](StrategyTurn& turn) {
    caller.play({&turn, 1});
    return turn.decision.no_move != NoMove::NONE ? std::optional(caller.failure()) : std::nullopt;
  });
}

LoadedStrategy::Rehearsal LoadedStrategy::rehearse_thawed(bool backwards) {
  return rehearse_with<Rehearsal>(backwards, [&](StrategyTurn& turn) {
    Batch batch{&turn, 1, &guard_ticks(), 0};
    return attempt(start_up_heap_, START_UP_SECONDS, [&] { module_.play(batch); });
  });
}

std::string LoadedStrategy::describe_state(const void* address) const {
  if (holds(globals_, address))
    return compiled_.describe_data(reinterpret_cast<std::uintptr_t>(address) - base_);
  return holds(start_up_heap_.bytes(), address) ? "heap memory that a global owns" : "";
}

}  // namespace kinghunt
