// scanf, for integers, characters and words.
#include <cstdarg>

#include "files.hpp"

namespace kinghunt {
namespace runtime {
namespace {

constexpr const char* MISMATCH = "calls scanf with a format that does not fit its arguments";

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

int scan(Input& input, const char* format, va_list targets) {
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

}  // namespace

// For include/stdio.h. The format holds only blanks and conversions.
extern "C" const long* kinghunt_scanf(const char* format, unsigned count, unsigned size) {
  constexpr unsigned MAX_COUNT = 8;
  static long values[MAX_COUNT];
  std::memset(values, 0, sizeof values);
  unsigned stored = 0;
  while (*format != '\0') {
    const char c = *format++;
    if (c == ' ' && *format != '\0') continue;
    standard_input.skip_blanks();
    if (c == ' ') break;
    if (c != '%' || stored == MAX_COUNT) escape(MISMATCH);
    const char* const letters = format;
    while (*format == 'l') ++format;
    if ((format != letters) != (size == sizeof(long)) || *format++ != 'd' ||
        !standard_input.read_integer(values[stored++])) {
      escape(MISMATCH);
    }
  }
  if (stored != count) escape(MISMATCH);
  return values;
}

PROVIDE(int, scanf, const char* format, ...) {
  va_list targets;
  va_start(targets, format);
  const int stored = scan(standard_input, format, targets);
  va_end(targets);
  return stored;
}
PROVIDE_ALIAS(__isoc99_scanf, scanf);
PROVIDE_ALIAS(__isoc23_scanf, scanf);

PROVIDE(int, fscanf, const File* file, const char* format, ...) {
  va_list targets;
  va_start(targets, format);
  const int stored = scan(input_of(file), format, targets);
  va_end(targets);
  return stored;
}
PROVIDE_ALIAS(__isoc99_fscanf, fscanf);
PROVIDE_ALIAS(__isoc23_fscanf, fscanf);

}  // namespace runtime
}  // namespace kinghunt
