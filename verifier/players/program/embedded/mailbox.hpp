// All that passes between the verifier and the runtime inside a program. None of it is the
// program's state: the program only ever waits when its input pipe is empty.
#pragma once

#include <cstddef>

namespace kinghunt {

struct Mailbox {
  enum Event { WAITS, EXITED, ABORTED, ESCAPED };

  // Boost.Context's transfer_t and jump_fcontext, so that a program builds without Boost.
  struct Transfer {
    void* context;
    void* data;
  };
  Transfer (*jump)(void* context, void* data);
  void* verifier;

  char* heap_begin;
  char* heap_end;

  Event event;
  int exit_code;
  const char* escape;  // After ESCAPED. Completes "the program ...".

  // The judge's line. Most programs ask only for its numbers, so it is not sent as text.
  struct Line {
    signed char numbers[8];
    unsigned count;
  };
  Line input;
  Line collected;  // Numbers on their way to the program, which takes them before it can wait.

  static constexpr std::size_t MAX_OUTPUT = 256;
  std::size_t output_size;
  char output[2 * MAX_OUTPUT];  // The rest is for copies of a fixed size to run into.
};

}  // namespace kinghunt
