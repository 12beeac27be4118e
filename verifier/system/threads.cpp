#include "verifier/system/threads.hpp"

#include <tbb/parallel_for.h>

namespace kinghunt {

// As much as the main thread usually has, so that users' code fares the same on any thread.
constexpr std::size_t STACK_BYTES = 8 << 20;

Threads::Threads(int count)
    : count_(count),
      parallelism_(tbb::global_control::max_allowed_parallelism, static_cast<std::size_t>(count)),
      stack_size_(tbb::global_control::thread_stack_size, STACK_BYTES),
      arena_(count) {}

void Threads::run(const std::function<void()>& job) {
  arena_.execute([&] {
    tbb::parallel_for(
        0, count_, [&](int) { job(); }, tbb::simple_partitioner());
  });
}

}  // namespace kinghunt
