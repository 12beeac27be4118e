#include "verifier/system/threads.hpp"

#include <sys/resource.h>
#include <tbb/parallel_for.h>

#include <algorithm>

namespace kinghunt {
namespace {

// As much as the main thread usually has, so that users' code fares the same on any thread.
constexpr std::size_t STACK_BYTES = 8 << 20;

// oneTBB ends the process if it cannot start a thread, as can happen under `ulimit -v`.
int threads_that_fit(int wanted) {
  constexpr rlim_t ADDRESSES_PER_THREAD = 160 << 20;  // Mostly what malloc reserves.
  rlimit addresses{};
  getrlimit(RLIMIT_AS, &addresses);
  return static_cast<int>(std::clamp<rlim_t>(addresses.rlim_cur / ADDRESSES_PER_THREAD, 1,
                                             static_cast<rlim_t>(wanted)));
}

}  // namespace

void use_standard_stack() {
  rlimit stack{};
  getrlimit(RLIMIT_STACK, &stack);
  stack.rlim_cur = std::min<rlim_t>(STACK_BYTES, stack.rlim_max);
  setrlimit(RLIMIT_STACK, &stack);
}

Threads::Threads(int count)
    : count_(threads_that_fit(count)),
      parallelism_(tbb::global_control::max_allowed_parallelism, static_cast<std::size_t>(count_)),
      stack_size_(tbb::global_control::thread_stack_size, STACK_BYTES),
      arena_(count_) {}

void Threads::run(const std::function<void()>& job) {
  arena_.execute(
      [&] { tbb::parallel_for(0, count_, [&](int) { job(); }, tbb::simple_partitioner()); });
}

}  // namespace kinghunt
