// The threads of a search, each with the stack that users' code expects.
#pragma once

#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include <functional>

namespace kinghunt {

// Gives the main thread as much stack as the others, whatever `ulimit -s` says. Children inherit
// it.
void use_standard_stack();

// A fixed number of oneTBB threads, whatever the number of cores.
class Threads {
 public:
  explicit Threads(int count);

  // Calls `job` `count` times in parallel. The calls share their work through a counter.
  void run(const std::function<void()>& job);

 private:
  int count_;
  tbb::global_control parallelism_;
  tbb::global_control stack_size_;
  tbb::task_arena arena_;
};

}  // namespace kinghunt
