// Standard output and standard error.
#include <cstdarg>

#include "files.hpp"

namespace kinghunt {
namespace runtime {

Output standard_output;

namespace {

constexpr std::size_t MAX_TEXT = sizeof Mailbox::output;

[[noreturn]] void flood() { escape("prints far more than a move"); }

void send(const char* text, std::size_t size) {
  if (size > MAX_TEXT - mailbox->output_size) flood();
  // Byte by byte, since a wider load would have to wait for the stores that wrote them.
  volatile char* const out = mailbox->output + mailbox->output_size;
  mailbox->output_size += size;
  for (std::size_t i = 0; i < size; ++i) out[i] = text[i];
}

void put(const File* file, const char* text, std::size_t size) {
  if (Output* output = output_of(file)) output->write(text, size);
}

}  // namespace

void Output::write(const char* text, std::size_t size) {
  if (mode == UNBUFFERED) return send(text, size);
  std::size_t held = size_;
  if (size > sizeof bytes_ - held) flood();
  const bool by_lines = mode == LINES;
  for (std::size_t i = 0; i < size; ++i) {
    bytes_[held++] = text[i];
    if (by_lines && text[i] == '\n') {
      size_ = static_cast<unsigned char>(held);
      flush();
      held = 0;
    }
  }
  size_ = static_cast<unsigned char>(held);
}

void Output::flush() {
  send(bytes_, size_);
  size_ = 0;
  std::memset(bytes_, 0, sizeof bytes_);
}

PROVIDE(long, write, int descriptor, const char* text, std::size_t size) {
  if (output_of(descriptor == 1 || descriptor == 2 ? &files[descriptor] : nullptr))
    send(text, size);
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

PROVIDE(int, putchar, int c) { return provided_putc(c, &files[1]); }
PROVIDE_ALIAS(putchar_unlocked, putchar);

PROVIDE(int, fputs, const char* text, const File* file) {
  put(file, text, std::strlen(text));
  return 1;
}
PROVIDE_ALIAS(fputs_unlocked, fputs);

PROVIDE(int, puts, const char* text) {
  const std::size_t size = std::strlen(text);
  standard_output.write(text, size);
  standard_output.write("\n", 1);
  return static_cast<int>(size + 1);
}

PROVIDE(std::size_t, fwrite, const char* text, std::size_t each, std::size_t count,
        const File* file) {
  put(file, text, each * count);
  return each == 0 ? 0 : count;
}
PROVIDE_ALIAS(fwrite_unlocked, fwrite);

PROVIDE(int, vfprintf, const File* file, const char* format, va_list values) {
  Output* const output = output_of(file);
  char text[MAX_TEXT];
  const int size = format_text(text, sizeof text, format, values);
  if (output != nullptr) {
    if (static_cast<std::size_t>(size) >= sizeof text) flood();
    output->write(text, static_cast<std::size_t>(size));
  }
  return size;
}

PROVIDE(int, vprintf, const char* format, va_list values) {
  return provided_vfprintf(&files[1], format, values);
}

PROVIDE(int, fprintf, const File* file, const char* format, ...) {
  va_list values;
  va_start(values, format);
  const int size = provided_vfprintf(file, format, values);
  va_end(values);
  return size;
}

PROVIDE(int, printf, const char* format, ...) {
  va_list values;
  va_start(values, format);
  const int size = provided_vfprintf(&files[1], format, values);
  va_end(values);
  return size;
}

}  // namespace runtime
}  // namespace kinghunt
