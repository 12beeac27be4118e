// The part of the C library that has state, linked into the program so that its state is saved
// with the program's. Whatever is used up is zeroed, so that equal states have equal bytes.
#pragma once

#include <cstdarg>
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

// Mailbox::jump, under a name by which the scrubbing of dead registers knows it.
extern "C" Mailbox::Transfer kinghunt_switch(void* context, void* data);

// Ends the proof, because the program does something that is not modelled.
[[noreturn]] void escape(const char* what);

void* allocate(std::size_t size);
// Makes the heap forget its history.
void tidy_heap();
extern bool heap_is_tidy;

// Returns once the input pipe holds another line. The program's state is saved in here. After a
// switch of stacks the processor mispredicts every return, so this is not a call of its own.
[[gnu::always_inline]] inline void wait_for_input() {
  if (!heap_is_tidy) tidy_heap();
  mailbox->event = Mailbox::WAITS;
  void* const verifier = kinghunt_switch(mailbox->verifier, nullptr).context;
  mailbox->verifier = verifier;
}

// vsnprintf
int format_text(char* text, std::size_t room, const char* format, va_list values);

inline bool is_blank(int c) { return c == ' ' || ('\t' <= c && c <= '\r'); }
inline bool is_digit(int c) { return '0' <= c && c <= '9'; }

// A buffer over the input pipe. Like the real ones, it takes all that the pipe holds. A line stays
// a list of numbers until the program asks for a character of it.
class Input {
 public:
  int peek() {
    if (next_ == end_) fetch_text();
    return static_cast<unsigned char>(text_[next_]);
  }
  int get() {
    const int c = peek();
    ++next_;
    return c;
  }
  void unget(int c);
  int previous();

  // Waits if need be.
  void skip_blanks() {
    while (is_blank(peek())) ++next_;
  }

  // Each skips blanks and reads a decimal integer. If something else comes first, the one returns
  // false and the other ends the proof.
  bool read_integer(long& value);
  long expect_integer() { return has_number() ? take_number() : fetch_integer(); }
  // So many calls of expect_integer, up to eight. The numbers hold until the next read.
  const signed char* expect_integers(unsigned count);

  // What the system call read() has left of a line.
  static Input pipe;
  bool has_text() const { return next_ != end_; }
  void clear() { std::memset(static_cast<void*>(this), 0, sizeof *this); }

 private:
  bool has_number() const { return numbers_read_ != line_.count; }
  long take_number() { return line_.numbers[numbers_read_++]; }
  inline void refill();
  long fetch_integer();
  const signed char* collect_integers(unsigned count);
  bool parse_integer(long& value);
  void fetch_text();
  void spell_line();

  Mailbox::Line line_{};
  unsigned numbers_read_ = 0;
  unsigned next_ = 0;
  unsigned end_ = 0;
  char text_[40] = {};  // Eight numbers such as -40, a blank after each, and zeros.
};

// A buffer in front of the output pipe. Only a flush sends it, as with a real pipe.
class Output {
 public:
  enum Mode : char { BLOCKS, LINES, UNBUFFERED };

  void write(const char* text, std::size_t size);
  int print(const char* format, va_list values);
  void flush();
  bool is_empty() const { return size_ == 0; }

  Mode mode = BLOCKS;

 private:
  void accept(std::size_t size);

  unsigned char size_ = 0;
  char bytes_[62] = {};
};

extern Input standard_input;
extern Output standard_output;

}  // namespace runtime
}  // namespace kinghunt
