#include "verifier/system/stop.hpp"

#include <semaphore.h>

#include <chrono>
#include <condition_variable>
#include <csignal>
#include <functional>
#include <mutex>
#include <thread>

namespace kinghunt {
namespace {

// Passing a stop down the tree takes locks, so the handler only wakes a thread that does it.
sem_t signalled;

void wake_on(int signal) {
  struct sigaction action{};
  action.sa_handler = [](int) { sem_post(&signalled); };
  action.sa_flags = SA_RESTART | SA_ONSTACK;  // A player's own stack must stay as it left it.
  sigaction(signal, &action, nullptr);
}

// False if it was woken early.
bool sleep_unless_woken(double seconds, const std::stop_token& wake) {
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any().wait_for(lock, wake, std::chrono::duration<double>(seconds),
                                         [] { return false; });
  return !wake.stop_requested();
}

}  // namespace

struct StopSource::ChildState : StopToken::State {
  ChildState(StopToken above, std::optional<double> seconds)
      : parent(std::move(above)),
        link(parent.state_->children.get_token(), [this] { request(*this, parent.reason()); }) {
    if (!seconds) return;
    timer = std::jthread([this, limit = *seconds](const std::stop_token& unneeded) {
      if (sleep_unless_woken(limit, unneeded)) request(*this, "the time limit was reached");
    });
  }

  StopToken parent;
  std::stop_callback<std::function<void()>> link;
  std::jthread timer;
};

StopSource::StopSource(const StopToken& parent, std::optional<double> seconds) {
  token_.state_ = std::make_shared<ChildState>(parent, seconds);
}

void StopSource::request(const char* reason) const { request(*token_.state_, reason); }

void StopSource::request(StopToken::State& state, const char* reason) {
  const char* none = nullptr;
  if (state.reason.compare_exchange_strong(none, reason)) state.children.request_stop();
}

StopToken stop_on_signals() {
  static const StopToken token = [] {
    const StopSource source;
    sem_init(&signalled, 0, 0);
    std::thread([source] {
      while (sem_wait(&signalled) != 0) {
      }
      source.request("the run was interrupted");
    }).detach();
    wake_on(SIGINT);
    wake_on(SIGTERM);
    if (std::signal(SIGHUP, SIG_IGN) != SIG_IGN) wake_on(SIGHUP);  // nohup has it ignored.
    return source.token();
  }();
  return token;
}

}  // namespace kinghunt
