// What a silent process and its descendants are doing, as /proc tells it.
#pragma once

#include <sys/types.h>

#include <cstdint>

namespace kinghunt {

struct Activity {
  double processor_seconds = 0;  // So far, with the children that have ended.
  std::uint64_t resident_bytes = 0;
  bool works = false;          // A thread runs, or would if the machine let it.
  bool reads_input = false;    // A thread is blocked in reading the input.
  bool may_wake = false;       // A thread waits for something other than a pipe or a child.
  std::uint64_t switches = 0;  // Grows whenever a thread has run and stopped.
};

// `input` is our descriptor of the pipe that is the process's standard input.
Activity observe(pid_t process, int input);

}  // namespace kinghunt
