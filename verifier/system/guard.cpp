#include "verifier/system/guard.hpp"

#include <pthread.h>
#include <unistd.h>

#include <array>
#include <csetjmp>
#include <cstring>
#include <ctime>
#include <system_error>
#include <vector>

extern "C" void _pthread_cleanup_pop(_pthread_cleanup_buffer* buffer, int execute);

namespace kinghunt {
namespace {

constexpr int TICKS_PER_SECOND = 20;
constexpr int TICK_SIGNAL = SIGVTALRM;
constexpr std::array SIGNALS = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT, TICK_SIGNAL};

struct GuardState {
  sigjmp_buf exit;
  volatile std::sig_atomic_t armed;  // The ticks that the call may take, or 0 outside a call.
  volatile std::sig_atomic_t ticks;
  const StopToken* stop;
  bool set_up;
  Death death;
};
constinit thread_local GuardState guard{};

std::array<struct sigaction, NSIG> earlier_actions;

[[noreturn]] void leave(Death death) {
  guard.armed = 0;
  guard.death = death;
  // The jump would run glibc's clean-ups, and that of snprintf faults. This empties their list.
  _pthread_cleanup_buffer outermost{};
  _pthread_cleanup_pop(&outermost, 0);
  siglongjmp(guard.exit, 1);
}

void on_signal(int signal, siginfo_t* info, void* /*context*/) {
  if (signal == TICK_SIGNAL) {
    guard.ticks = guard.ticks + 1;
    if (guard.armed != 0 &&
        (guard.ticks > guard.armed || (guard.stop != nullptr && guard.stop->requested()))) {
      leave({true, signal, nullptr});
    }
    return;
  }
  if (guard.armed != 0) leave({false, signal, info->si_addr});
  // The fault is our own, so it takes its usual course.
  sigaction(signal, &earlier_actions[static_cast<std::size_t>(signal)], nullptr);
  raise(signal);
}

void install_handlers() {
  struct sigaction action{};
  action.sa_sigaction = on_signal;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER | SA_RESTART;
  for (const int signal : SIGNALS) {
    struct sigaction earlier{};
    sigaction(signal, &action, &earlier);
    if (earlier.sa_sigaction != on_signal)
      earlier_actions[static_cast<std::size_t>(signal)] = earlier;
  }
}

// A signal stack, which outlasts an overflow, and a clock of this thread's processor time, which
// does not run while the machine is merely busy.
class ThreadSetUp {
 public:
  ThreadSetUp() {
    const stack_t stack{.ss_sp = stack_.data(), .ss_flags = 0, .ss_size = stack_.size()};
    sigaltstack(&stack, &earlier_stack_);
    install_handlers();
    sigevent event{};
    event.sigev_notify = SIGEV_THREAD_ID;
    event.sigev_signo = TICK_SIGNAL;
    event._sigev_un._tid = gettid();
    if (timer_create(CLOCK_THREAD_CPUTIME_ID, &event, &timer_) != 0) {
      throw std::system_error(errno, std::generic_category(), "cannot create a timer");
    }
    const timespec tick{0, 1'000'000'000 / TICKS_PER_SECOND};
    const itimerspec period{tick, tick};
    timer_settime(timer_, 0, &period, nullptr);
  }
  ThreadSetUp(const ThreadSetUp&) = delete;
  ThreadSetUp& operator=(const ThreadSetUp&) = delete;
  ~ThreadSetUp() {
    timer_delete(timer_);
    sigaltstack(&earlier_stack_, nullptr);
  }

 private:
  std::vector<char> stack_ = std::vector<char>(1 << 17);
  stack_t earlier_stack_{};
  timer_t timer_{};
};

[[gnu::noinline]] void set_up_thread() {
  static thread_local const ThreadSetUp set_up;
  guard.set_up = true;
}

}  // namespace

std::string describe_signal(int signal) {
  switch (signal) {
    case SIGSEGV: return "a segmentation fault (a bad pointer or index, or a stack overflow)";
    case SIGFPE: return "an arithmetic fault (such as a division by zero)";
    case SIGABRT: return "an abort (such as a failed assert or an uncaught exception)";
    default: return "signal " + std::to_string(signal) + " (" + strsignal(signal) + ")";
  }
}

const volatile std::sig_atomic_t& guard_ticks() { return guard.ticks; }

void suspend_guard() { guard.armed = 0; }

void renew_guard(int seconds) {
  guard.ticks = 0;
  guard.armed = seconds * TICKS_PER_SECOND;
}

std::optional<Death> run_guarded(void (*call)(void*), void* argument, int seconds,
                                 const StopToken* stop) {
  if (!guard.set_up) set_up_thread();
  if (sigsetjmp(guard.exit, 0) != 0) return guard.death;
  guard.stop = stop;
  renew_guard(seconds);
  call(argument);
  suspend_guard();
  return std::nullopt;
}

void abandon_guarded_call() { leave({false, 0, nullptr}); }

}  // namespace kinghunt
