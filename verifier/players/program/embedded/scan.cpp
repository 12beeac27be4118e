// scanf, for integers, characters and words.
#include <cstdarg>
#include <cstdlib>

#include "files.hpp"

namespace kinghunt {
namespace runtime {
namespace {

struct Conversion {
  bool stores = true;
  unsigned width = 0;
  int size = sizeof(int);
  char letter = 0;

  // Takes what follows a percent sign.
  explicit Conversion(const char*& format) {
    if (*format == '*') {
      stores = false;
      ++format;
    }
    while (is_digit(*format)) width = 10 * width + static_cast<unsigned>(*format++ - '0');
    for (;; ++format) {
      if (*format == 'h')
        size /= 2;
      else if (*format == 'l' || *format == 'z' || *format == 'j')
        size = sizeof(long);
      else
        break;
    }
    letter = *format++;
  }

  // The judge writes no leading zeros, so %i is decimal too.
  bool is_integer() const {
    return width == 0 && (letter == 'd' || letter == 'i' || letter == 'u');
  }

  void store(va_list targets, long value) const {
    if (!stores) return;
    void* const target = va_arg(targets, void*);
    if (size == sizeof(int))
      *static_cast<int*>(target) = static_cast<int>(value);
    else
      std::memcpy(target, &value, static_cast<std::size_t>(size));
  }
};

bool convert(Input& input, const Conversion& conversion, va_list targets) {
  const char letter = conversion.letter;
  if (conversion.is_integer()) {
    input.skip_blanks();
    long value = 0;
    if (!input.read_integer(value)) return false;
    conversion.store(targets, value);
    return true;
  }
  if ((letter != 'c' && letter != 's') || conversion.size != sizeof(int)) {
    escape("uses a scanf conversion other than an integer, %c or %s");
  }
  char* target = conversion.stores ? va_arg(targets, char*) : nullptr;
  if (letter == 's') input.skip_blanks();
  unsigned left = conversion.width != 0 ? conversion.width : letter == 'c' ? 1 : ~0U;
  for (; left != 0 && (letter == 'c' || !is_blank(input.peek())); --left) {
    const int c = input.get();
    if (target != nullptr) *target++ = static_cast<char>(c);
  }
  if (letter == 's' && target != nullptr) *target = '\0';
  return true;
}

[[gnu::noinline]] int scan(Input& input, const char* format, va_list targets) {
  int stored = 0;
  while (const char c = *format++) {
    if (is_blank(c)) {
      input.skip_blanks();
    } else if (c == '%') {
      const Conversion conversion(format);
      if (!convert(input, conversion, targets)) break;
      stored += conversion.stores ? 1 : 0;
    } else {
      if (input.peek() != c) break;
      input.get();
    }
  }
  return stored;
}

// A va_list, as the System V ABI lays it out.
struct Arguments {
  static constexpr unsigned INTEGER_BYTES = 48;
  unsigned integer_offset;
  unsigned float_offset;
  char* on_stack;
  char* saved_registers;
};

// Whether the call begins by waiting for an integer. Only integers ever arrive, so all its leading
// integer conversions will succeed, and the old values of their targets can be forgotten.
[[gnu::noinline]] bool prepare_to_wait(Input& input, const char* format, va_list targets) {
  va_list rest;
  va_copy(rest, targets);
  bool waits = false;
  for (;;) {
    while (is_blank(*format)) ++format;
    if (*format != '%') break;
    const char* next = format + 1;
    const Conversion conversion(next);
    if (!conversion.is_integer() || (!waits && !input.runs_dry())) break;
    waits = true;
    conversion.store(rest, 0);
    format = next;
  }
  if (waits && *format == '\0') {  // The registers beyond the last argument hold leftovers.
    Arguments left;
    std::memcpy(&left, rest, sizeof left);
    for (unsigned at = left.integer_offset; at < Arguments::INTEGER_BYTES; at += 8) {
      std::memset(left.saved_registers + at, 0, 8);
    }
  }
  va_end(rest);
  return waits;
}

// Waits before it scans, so that few frames are part of the state.
[[gnu::always_inline]] inline int wait_and_scan(Input& input, const char* format, va_list targets) {
  if (prepare_to_wait(input, format, targets)) wait_for_input();
  return scan(input, format, targets);
}

}  // namespace

PROVIDE(int, scanf, const char* format, ...) {
  va_list targets;
  va_start(targets, format);
  const int stored = wait_and_scan(standard_input, format, targets);
  va_end(targets);
  return stored;
}
PROVIDE_ALIAS(__isoc99_scanf, scanf);
PROVIDE_ALIAS(__isoc23_scanf, scanf);

PROVIDE(int, fscanf, const File* file, const char* format, ...) {
  va_list targets;
  va_start(targets, format);
  const int stored = wait_and_scan(input_of(file), format, targets);
  va_end(targets);
  return stored;
}
PROVIDE_ALIAS(__isoc99_fscanf, fscanf);
PROVIDE_ALIAS(__isoc23_fscanf, fscanf);

}  // namespace runtime
}  // namespace kinghunt
