// Standard output and standard error.
#include <cstdarg>

#include "files.hpp"

namespace kinghunt {
namespace runtime {

Output standard_output;

namespace {

[[noreturn]] void flood() { escape("prints far more than a move"); }

// Makes room in the output pipe.
char* reserve(std::size_t size) {
  if (size > Mailbox::MAX_OUTPUT - mailbox->output_size) flood();
  char* const room = mailbox->output + mailbox->output_size;
  mailbox->output_size += size;
  return room;
}

void put(const File* file, const char* text, std::size_t size) {
  if (Output* output = output_of(file)) output->write(text, size);
}

int print(const File* file, const char* format, va_list values) {
  Output* const output = output_of(file);
  return output != nullptr ? output->print(format, values)
                           : format_text(nullptr, 0, format, values);
}

}  // namespace

void Output::write(const char* text, std::size_t size) {
  if (size >= sizeof bytes_ - size_) flood();
  volatile char* const out = bytes_ + size_;  // A few bytes are not worth a call of memcpy.
  for (std::size_t i = 0; i < size; ++i) out[i] = text[i];
  accept(size);
}

int Output::print(const char* format, va_list values) {
  const int size = format_text(bytes_ + size_, sizeof bytes_ - size_, format, values);
  if (static_cast<std::size_t>(size) >= sizeof bytes_ - size_) flood();
  accept(static_cast<std::size_t>(size));
  return size;
}

// Counts in what has just been added to the buffer, and sends as much as the mode asks.
inline void Output::accept(std::size_t size) {
  size_ = static_cast<unsigned char>(size_ + size);
  if (mode == BLOCKS) return;
  std::size_t sent = size_;
  while (mode == LINES && sent != 0 && bytes_[sent - 1] != '\n') --sent;
  std::memcpy(reserve(sent), bytes_, sizeof bytes_);
  size_ = static_cast<unsigned char>(size_ - sent);
  std::memmove(bytes_, bytes_ + sent, size_);
  std::memset(bytes_ + size_, 0, sent);
}

void Output::flush() {
  std::memcpy(reserve(size_), bytes_, sizeof bytes_);
  size_ = 0;
  std::memset(bytes_, 0, sizeof bytes_);
}

PROVIDE(long, write, int descriptor, const char* text, std::size_t size) {
  if (output_of(descriptor == 1 || descriptor == 2 ? &files[descriptor] : nullptr))
    std::memcpy(reserve(size), text, size);
  return static_cast<long>(size);
}

PROVIDE(int, fflush, const File* file) {
  if (file == nullptr || file == &files[1]) standard_output.flush();
  return 0;
}
PROVIDE_ALIAS(fflush_unlocked, fflush);

PROVIDE(int, setvbuf, const File* file, char* /*buffer*/, int mode) {
  if (mode < Output::BLOCKS || mode > Output::UNBUFFERED) return -1;
  if (file == &files[1]) {
    standard_output.flush();
    standard_output.mode = static_cast<Output::Mode>(mode);
  }
  return 0;
}

PROVIDE(void, setbuf, const File* file, char* buffer) {
  provided_setvbuf(file, buffer, buffer == nullptr ? Output::UNBUFFERED : Output::BLOCKS);
}

PROVIDE(void, setlinebuf, const File* file) { provided_setvbuf(file, nullptr, Output::LINES); }

PROVIDE(int, putc, int c, const File* file) {
  const char byte = static_cast<char>(c);
  put(file, &byte, 1);
  return c & 0xFF;
}
PROVIDE_ALIAS(fputc, putc);
PROVIDE_ALIAS(putc_unlocked, putc);
PROVIDE_ALIAS(fputc_unlocked, putc);

PROVIDE(int, __overflow, const File* file, int c) { return provided_putc(c, file); }

PROVIDE(int, putchar, int c) { return provided_putc(c, file_out); }
PROVIDE_ALIAS(putchar_unlocked, putchar);

PROVIDE(int, fputs, const char* text, const File* file) {
  put(file, text, std::strlen(text));
  return 1;
}
PROVIDE_ALIAS(fputs_unlocked, fputs);

PROVIDE(int, puts, const char* text) {
  const std::size_t size = std::strlen(text);
  put(file_out, text, size);
  put(file_out, "\n", 1);
  return static_cast<int>(size + 1);
}

PROVIDE(std::size_t, fwrite, const char* text, std::size_t each, std::size_t count,
        const File* file) {
  put(file, text, each * count);
  return each == 0 ? 0 : count;
}
PROVIDE_ALIAS(fwrite_unlocked, fwrite);

PROVIDE(int, vfprintf, const File* file, const char* format, va_list values) {
  return print(file, format, values);
}

PROVIDE(int, vprintf, const char* format, va_list values) {
  return print(file_out, format, values);
}

PROVIDE(int, fprintf, const File* file, const char* format, ...) {
  va_list values;
  va_start(values, format);
  const int size = print(file, format, values);
  va_end(values);
  return size;
}

[[gnu::flatten]] PROVIDE(int, printf, const char* format, ...) {
  va_list values;
  va_start(values, format);
  const int size = print(file_out, format, values);
  va_end(values);
  return size;
}

}  // namespace runtime
}  // namespace kinghunt
