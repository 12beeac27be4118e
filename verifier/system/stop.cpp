#include "verifier/system/stop.hpp"

#include <sys/time.h>

#include <algorithm>
#include <csignal>

namespace kinghunt {
namespace {

void on_stop_signal(int signal) {
  request_stop(signal == SIGALRM ? "the time limit was reached" : "the run was interrupted");
}

void stop_on(int signal) {
  struct sigaction action {};
  action.sa_handler = on_stop_signal;
  action.sa_flags = SA_RESTART | SA_ONSTACK;  // A player's own stack must stay as it left it.
  sigaction(signal, &action, nullptr);
}

}  // namespace

void request_stop(const char* reason) {
  const char* none = nullptr;
  detail::stop_reason.compare_exchange_strong(none, reason);
}

void withdraw_stop() { detail::stop_reason = nullptr; }

void stop_on_signals() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    if (std::signal(signal, SIG_IGN) != SIG_IGN || signal != SIGHUP) stop_on(signal);  // nohup
  }
}

void stop_after(double seconds) {
  stop_on(SIGALRM);
  constexpr long MILLION = 1'000'000;
  const long microseconds = std::max(1L, static_cast<long>(seconds * MILLION));
  const itimerval timer{{}, {microseconds / MILLION, microseconds % MILLION}};
  setitimer(ITIMER_REAL, &timer, nullptr);
}

}  // namespace kinghunt
