// The one flag that ends a run early. Long loops poll it.
#pragma once

#include <atomic>
#include <stdexcept>

namespace kinghunt {

namespace detail {
inline std::atomic<const char*> stop_reason;
}

// The first reason stands. Safe in a signal handler; `reason` must be a literal.
void request_stop(const char* reason);
void withdraw_stop();

// Null while the run may go on.
inline const char* stop_reason() { return detail::stop_reason.load(std::memory_order_relaxed); }

// Unwinds work that cannot finish. The message becomes the reason for an incomplete verdict.
class Stopped : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

inline void throw_if_stopped() {
  if (const char* reason = stop_reason()) throw Stopped(reason);
}

// SIGINT, SIGTERM and SIGHUP then request a stop instead of ending the process.
void stop_on_signals();
void stop_after(double seconds);

}  // namespace kinghunt
