// scanf and sscanf, for integers, characters and words.
#include <climits>
#include <cstdarg>
#include <cstdlib>

#include "files.hpp"

namespace kinghunt {
namespace runtime {
namespace {

constexpr int END = -1;  // EOF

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

// What sscanf reads. Unlike the pipe it has an end, and it can hold anything.
struct Text {
  const char* rest;

  int peek() const { return *rest == '\0' ? END : static_cast<unsigned char>(*rest); }
  int get() { return *rest++; }
  void skip_blanks() {
    while (is_blank(*rest)) ++rest;
  }
  bool read_integer(long& value, int base) {
    skip_blanks();
    const char* const first = rest;
    value = std::strtol(first, const_cast<char**>(&rest), base);
    if (value == LONG_MAX || value == LONG_MIN) escape("scans a huge number");
    return rest != first;
  }
};

bool read_integer(Text& text, char letter, long& value) {
  return text.read_integer(value, letter == 'i' ? 0 : 10);
}

// The judge writes no leading zeros, so %i is decimal too.
bool read_integer(Input& input, char /*letter*/, long& value) { return input.read_integer(value); }

template <class Source>
bool convert(Source& input, const Conversion& conversion, va_list targets) {
  const char letter = conversion.letter;
  if (conversion.is_integer()) {
    long value = 0;
    if (!read_integer(input, letter, value)) return false;
    conversion.store(targets, value);
    return true;
  }
  if ((letter != 'c' && letter != 's') || conversion.size != sizeof(int)) {
    escape("uses a scanf conversion other than an integer, %c or %s");
  }
  char* target = conversion.stores ? va_arg(targets, char*) : nullptr;
  if (letter == 's') input.skip_blanks();
  if (input.peek() == END) return false;
  unsigned left = conversion.width != 0 ? conversion.width : letter == 'c' ? 1 : ~0U;
  for (; left != 0 && input.peek() != END && (letter == 'c' || !is_blank(input.peek())); --left) {
    const int c = input.get();
    if (target != nullptr) *target++ = static_cast<char>(c);
  }
  if (letter == 's' && target != nullptr) *target = '\0';
  return true;
}

template <class Source>
int scan(Source& input, const char* format, va_list targets) {
  int stored = 0;
  while (const char c = *format++) {
    bool matches = true;
    if (is_blank(c)) {
      input.skip_blanks();
    } else if (c == '%') {
      const Conversion conversion(format);
      matches = convert(input, conversion, targets);
      stored += matches && conversion.stores ? 1 : 0;
    } else {
      matches = input.peek() == static_cast<unsigned char>(c);
      if (matches) input.get();
    }
    if (!matches) return stored == 0 && input.peek() == END ? END : stored;
  }
  return stored;
}

}  // namespace

PROVIDE(int, scanf, const char* format, ...) {
  va_list targets;
  va_start(targets, format);
  const int stored = scan(input_of(file_in), format, targets);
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

PROVIDE(int, sscanf, const char* line, const char* format, ...) {
  va_list targets;
  va_start(targets, format);
  Text text{line};
  const int stored = scan(text, format, targets);
  va_end(targets);
  return stored;
}
PROVIDE_ALIAS(__isoc99_sscanf, sscanf);
PROVIDE_ALIAS(__isoc23_sscanf, sscanf);

}  // namespace runtime
}  // namespace kinghunt
