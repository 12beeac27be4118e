// Runs users' code inside this process, and survives when it crashes or never returns.
#pragma once

#include <csignal>
#include <optional>
#include <string>

#include "verifier/system/stop.hpp"

namespace kinghunt {

// A call may use this much processor time. The judge allows about as much for a whole game.
inline constexpr int HANG_SECONDS = 1;

struct Death {
  bool hung;            // Else it crashed.
  int signal;           // 0 after abandon_guarded_call.
  const void* address;  // Of a bad access.
};

// Such as "a segmentation fault".
std::string describe_signal(int signal);

// How often this thread's clock has ticked during the guarded call. A call that does many jobs
// returns early once this is not 0, so that each job gets the full time.
const volatile std::sig_atomic_t& guard_ticks();

// A fault jumps straight out of `call`, so its frames must own nothing and hold no lock. The call
// may switch stacks. Signals are handled on a stack of their own. Once `stop` is requested, the
// call ends at the next tick as if it hung.
std::optional<Death> run_guarded(void (*call)(void*), void* argument, int seconds = HANG_SECONDS,
                                 const StopToken* stop = nullptr);

template <class Call>
std::optional<Death> guarded(Call call, int seconds = HANG_SECONDS,
                             const StopToken* stop = nullptr) {
  return run_guarded([](void* erased) { (*static_cast<Call*>(erased))(); },
                     static_cast<void*>(&call), seconds, stop);
}

// Inside a guarded call, our own code may run between these two. It is not guarded there, so it may
// allocate and throw. The time starts afresh with each renewal.
void suspend_guard();
void renew_guard(int seconds);

// Ends the guarded call from inside, as a crash.
[[noreturn]] void abandon_guarded_call();

}  // namespace kinghunt
