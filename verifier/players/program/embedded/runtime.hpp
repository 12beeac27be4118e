// The part of the C library that has state, linked into the program so that its state is saved
// with the program's. Whatever is used up is zeroed, so that equal states have equal bytes.
#pragma once

#include <cstddef>
#include <cstring>

#include "mailbox.hpp"

// Defines a library function, whatever the system's headers declare. A program may define its own.
#define PROVIDE(result, name, ...)                                  \
  [[gnu::weak]] result provided_##name(__VA_ARGS__) __asm__(#name); \
  result provided_##name(__VA_ARGS__)

#define PROVIDE_ALIAS(name, original) __asm__(".weak " #name "\n.set " #name ", " #original)

namespace kinghunt {
namespace runtime {

extern Mailbox* mailbox;

// Returns once the input pipe holds another line. The program's state is saved in here.
void wait_for_input();

// Ends the proof, because the program does something that is not modelled.
[[noreturn]] void escape(const char* what);

void* allocate(std::size_t size);
void tidy_heap();

inline bool is_blank(int c) { return c == ' ' || ('\t' <= c && c <= '\r'); }
inline bool is_digit(int c) { return '0' <= c && c <= '9'; }

// A buffer over the input pipe. Like the real ones, it takes all that the pipe holds.
class Input {
 public:
  int peek() {
    if (next_ == end_) refill();
    return static_cast<unsigned char>(bytes_[next_]);
  }
  int get() {
    const int c = peek();
    ++next_;
    return c;
  }
  void unget(int c);
  int previous() const { return next_ == 0 ? -1 : bytes_[next_ - 1]; }
  int buffered() const { return end_ - next_; }

  // Skips the blanks that have arrived. Returns whether reading on would have to wait.
  bool runs_dry() {
    for (;; ++next_) {
      if (next_ == end_) {
        *this = Input{};
        if (mailbox->input_read == mailbox->input_size) return true;
        take_pipe();
      }
      if (!is_blank(bytes_[next_])) return false;
    }
  }
  void skip_blanks() {
    while (runs_dry()) wait_for_input();
  }

  // Reads a decimal integer, unless the next byte does not begin one.
  bool read_integer(long& value) {
    const bool negative = peek() == '-';
    if (negative)
      ++next_;
    else if (!is_digit(peek()))
      return false;
    if (!is_digit(peek())) escape("puts back a minus sign");
    long digits = 0;
    while (is_digit(peek())) digits = 10 * digits + (bytes_[next_++] - '0');
    value = negative ? -digits : digits;
    return true;
  }

 private:
  void refill();
  void take_pipe();

  unsigned char next_ = 0;
  unsigned char end_ = 0;
  char bytes_[sizeof Mailbox::input] = {};
};

// A buffer in front of the output pipe. Only a flush sends it, as with a real pipe.
class Output {
 public:
  enum Mode : char { BLOCKS, LINES, UNBUFFERED };

  void write(const char* text, std::size_t size);
  void flush();

  Mode mode = BLOCKS;

 private:
  unsigned char size_ = 0;
  char bytes_[62] = {};
};

extern Input standard_input;
extern Output standard_output;

}  // namespace runtime
}  // namespace kinghunt
