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

  std::size_t input_read;
  std::size_t input_size;
  char input[40];

  // The same line already parsed: the number that follows each place where one can be asked for.
  struct Number {
    signed char value;
    unsigned char end;  // 0 elsewhere.
  };
  Number numbers[sizeof input];
  const void* reader;  // The buffer that holds the line unchanged, if any.

  std::size_t output_size;
  char output[256];
};

}  // namespace kinghunt
