// sprintf and its kin. glibc's own cannot be left by a jump, as a fault or a hang requires.
#include <cstdarg>
#include <cstdlib>

#include "runtime.hpp"

namespace kinghunt {
namespace runtime {
namespace {

constexpr const char* UNUSUAL = "uses an unusual printf conversion";

// Counts all, and keeps what fits.
struct Sink {
  char* text;
  std::size_t room;
  std::size_t size;

  void put(char c) {
    if (size < room) text[size] = c;
    ++size;
  }
  void repeat(char c, long count) {
    for (; count > 0; --count) put(c);
  }
};

struct Conversion {
  bool left = false;
  bool zeros = false;
  char plus = 0;  // What stands before a number that is not negative.
  int width = 0;
  int precision = -1;
  int size = sizeof(int);
  char letter = 'd';

  Conversion() = default;

  // Takes what follows a percent sign.
  Conversion(const char*& format, va_list values) {
    const auto number = [&] {
      if (*format == '*') return ++format, va_arg(values, int);
      int digits = 0;
      while (is_digit(*format)) digits = 10 * digits + (*format++ - '0');
      return digits;
    };
    if (*format < 'a') {  // Most conversions are a bare letter.
      for (; *format != '\0' && std::strchr("-0+ ", *format) != nullptr; ++format) {
        left = left || *format == '-';
        zeros = zeros || *format == '0';
        if (*format == '+' || (*format == ' ' && plus == 0)) plus = *format;
      }
      width = number();
      if (width < 0) left = true, width = -width;
      if (*format == '.') ++format, precision = number();
    }
    for (;; ++format) {
      if (*format == 'h')
        size /= 2;
      else if (*format == 'l' || *format == 'z' || *format == 'j' || *format == 't')
        size = sizeof(long);
      else if (*format == 'L')
        size = sizeof(long double);
      else
        break;
    }
    letter = *format++;
  }

  // A sign, then leading zeros, then the text, all padded to the width.
  [[gnu::always_inline]] void lay_out(Sink& sink, char sign, long leading, const char* text,
                                      long length) const {
    const long padding = width - (sign != 0 ? 1 : 0) - leading - length;
    if (!left && !zeros) sink.repeat(' ', padding);
    if (sign != 0) sink.put(sign);
    sink.repeat('0', !left && zeros && padding > 0 ? leading + padding : leading);
    for (long i = 0; i < length; ++i) sink.put(text[i]);
    if (left) sink.repeat(' ', padding);
  }
};

template <unsigned BASE>
[[gnu::always_inline]] inline void put_integer(Sink& sink, Conversion conversion, va_list values) {
  if (conversion.size == 0 || conversion.size > 8) escape(UNUSUAL);
  const bool is_signed = conversion.letter == 'd' || conversion.letter == 'i';
  const int unused_bits = 64 - 8 * conversion.size;
  const unsigned long top = va_arg(values, unsigned long) << unused_bits;
  const bool negative = is_signed && static_cast<long>(top) < 0;
  unsigned long rest = (negative ? -top : top) >> unused_bits;

  const char* const symbols = conversion.letter == 'X' ? "0123456789ABCDEF" : "0123456789abcdef";
  char digits[24];
  char* first = digits + sizeof digits;
  if (rest != 0 || conversion.precision != 0) {
    do *--first = symbols[rest % BASE];
    while ((rest /= BASE) != 0);
  }
  const long length = digits + sizeof digits - first;
  if (conversion.precision >= 0) conversion.zeros = false;
  const char plus = is_signed ? conversion.plus : '\0';
  const long leading = conversion.precision > length ? conversion.precision - length : 0;
  conversion.lay_out(sink, negative ? '-' : plus, leading, first, length);
}

[[gnu::noinline]] Sink put_real(Sink sink, Conversion conversion, va_list values) {
  const int precision = conversion.precision < 0 ? 6 : conversion.precision;
  const long double value =
      conversion.size == sizeof(long double) ? va_arg(values, long double) : va_arg(values, double);
  const char format[] = {'%',
                         '.',
                         static_cast<char>('0' + precision / 10),
                         static_cast<char>('0' + precision % 10),
                         conversion.letter,
                         '\0'};
  char text[512];
  const std::size_t length =
      precision < 100 ? strfroml(text, sizeof text, format, value) : sizeof text;
  if (length >= sizeof text) escape(UNUSUAL);
  const int signs = text[0] == '-' ? 1 : 0;
  if (!is_digit(text[signs])) conversion.zeros = false;
  conversion.lay_out(sink, signs != 0 ? '-' : conversion.plus, 0, text + signs,
                     static_cast<long>(length) - signs);
  return sink;
}

}  // namespace

int format_text(char* text, std::size_t room, const char* format, va_list values) {
  Sink sink{text, room, 0};
  while (const char c = *format++) {
    if (c != '%') {
      sink.put(c);
      continue;
    }
    if (*format == 'd') {  // With nothing to lay out, the compiler makes this much quicker.
      ++format;
      put_integer<10>(sink, Conversion{}, values);
      continue;
    }
    Conversion conversion(format, values);
    const char letter = conversion.letter;
    if (letter == 'd' || letter == 'i' || letter == 'u') {
      put_integer<10>(sink, conversion, values);
    } else if ((letter == 's' || letter == 'c') && conversion.size == sizeof(int)) {
      const char* word = va_arg(values, const char*);
      const auto character = static_cast<char>(reinterpret_cast<std::size_t>(word));
      if (letter == 's' && word == nullptr) escape("prints a null string");
      long length = 0;
      while (letter == 's' && length != conversion.precision && word[length] != '\0') ++length;
      conversion.zeros = false;
      conversion.lay_out(sink, 0, 0, letter == 's' ? word : &character, letter == 's' ? length : 1);
    } else if (letter == 'x' || letter == 'X') {
      put_integer<16>(sink, conversion, values);
    } else if (letter == '%') {
      sink.put('%');
    } else if (letter != '\0' && std::strchr("feEgG", letter) != nullptr) {
      sink = put_real(sink, conversion, values);
    } else {
      escape(UNUSUAL);
    }
  }
  if (room != 0) text[sink.size < room ? sink.size : room - 1] = '\0';
  return static_cast<int>(sink.size);
}

PROVIDE(int, vsnprintf, char* text, std::size_t room, const char* format, va_list values) {
  return format_text(text, room, format, values);
}

PROVIDE(int, vsprintf, char* text, const char* format, va_list values) {
  return format_text(text, ~std::size_t{0}, format, values);
}

PROVIDE(int, snprintf, char* text, std::size_t room, const char* format, ...) {
  va_list values;
  va_start(values, format);
  const int size = format_text(text, room, format, values);
  va_end(values);
  return size;
}

PROVIDE(int, sprintf, char* text, const char* format, ...) {
  va_list values;
  va_start(values, format);
  const int size = provided_vsprintf(text, format, values);
  va_end(values);
  return size;
}

}  // namespace runtime
}  // namespace kinghunt
