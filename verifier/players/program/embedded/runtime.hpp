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

  // Waits if need be.
  void skip_blanks() {
    for (;; refill()) {
      const char* at = bytes_ + next_;
      while (is_blank(*at)) ++at;
      next_ = static_cast<int>(at - bytes_);
      if (next_ != end_) return;
    }
  }

  // Skips blanks and reads a decimal integer, unless something else comes first.
  bool read_integer(long& value) {
    if (!is_parsed()) skip_blanks();
    if (!is_parsed()) return parse_integer(value);
    value = mailbox->numbers[next_].value;  // NOLINT(bugprone-signed-char-misuse): not a letter.
    next_ = mailbox->numbers[next_].end;
    return true;
  }

 private:
  bool is_parsed() const { return mailbox->reader == this && mailbox->numbers[next_].end != 0; }

  // A line ends in a line break, so an integer that has begun has arrived.
  bool parse_integer(long& value) {
    const char* at = bytes_ + next_;
    const long negative = *at == '-' ? 1 : 0;
    at += negative;
    if (!is_digit(*at)) return false;
    long digits = *at++ - '0';
    while (is_digit(*at)) digits = 10 * digits + (*at++ - '0');
    if (at == bytes_ + end_) escape("puts back a digit for a line break");
    next_ = static_cast<int>(at - bytes_);
    value = (digits ^ -negative) + negative;
    return true;
  }

  void refill() {
    *this = Input{};
    if (mailbox->input_read == mailbox->input_size) wait_for_input();
    // One size is quickest to copy, and the pipe holds zeros after the line.
    std::memcpy(bytes_, mailbox->input, sizeof bytes_);
    mailbox->reader = this;
    next_ = static_cast<int>(mailbox->input_read);
    end_ = static_cast<int>(mailbox->input_read = mailbox->input_size);
  }

  int next_ = 0;
  int end_ = 0;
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
