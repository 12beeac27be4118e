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
  char letter = 0;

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
  void lay_out(Sink& sink, char sign, long leading, const char* text, long length) const {
    const long padding = width - (sign != 0 ? 1 : 0) - leading - length;
    if (!left && !zeros) sink.repeat(' ', padding);
    if (sign != 0) sink.put(sign);
    sink.repeat('0', !left && zeros && padding > 0 ? leading + padding : leading);
    for (long i = 0; i < length; ++i) sink.put(text[i]);
    if (left) sink.repeat(' ', padding);
  }
};

template <unsigned BASE>
void put_integer(Sink& sink, Conversion conversion, va_list values) {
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

void put_real(Sink& sink, Conversion conversion, va_list values) {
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
}

const char* next_string(va_list values) {
  const char* const word = va_arg(values, const char*);
  if (word == nullptr) escape("prints a null string");
  return word;
}

[[gnu::noinline]] Sink put_converted(Sink sink, Conversion conversion, va_list values) {
  const char letter = conversion.letter;
  if (letter == 'd' || letter == 'i' || letter == 'u') {
    put_integer<10>(sink, conversion, values);
  } else if (letter == 'c' && conversion.size == sizeof(int)) {
    const auto character = static_cast<char>(va_arg(values, int));
    conversion.zeros = false;
    conversion.lay_out(sink, 0, 0, &character, 1);
  } else if (letter == 's' && conversion.size == sizeof(int)) {
    const char* const word = next_string(values);
    long length = 0;
    while (length != conversion.precision && word[length] != '\0') ++length;
    conversion.zeros = false;
    conversion.lay_out(sink, 0, 0, word, length);
  } else if (letter == 'x' || letter == 'X') {
    put_integer<16>(sink, conversion, values);
  } else if (letter == '%') {
    sink.put('%');
  } else if (letter != '\0' && std::strchr("feEgG", letter) != nullptr) {
    put_real(sink, conversion, values);
  } else {
    escape(UNUSUAL);
  }
  return sink;
}

[[gnu::always_inline]] inline void put_decimal(Sink& sink, int number) {
  if (number < 0) sink.put('-');
  const unsigned size = number < 0 ? -static_cast<unsigned>(number) : static_cast<unsigned>(number);
  if (size >= 100) {
    unsigned unit = 100;
    while (size / unit >= 10) unit *= 10;
    for (; unit >= 100; unit /= 10) sink.put(static_cast<char>('0' + size / unit % 10));
  }
  if (size >= 10) sink.put(static_cast<char>('0' + size / 10 % 10));
  sink.put(static_cast<char>('0' + size % 10));
}

}  // namespace

int format_text(char* text, std::size_t room, const char* format, va_list values) {
  Sink sink{text, room, 0};
  while (const char c = *format++) {
    // A move is printed with bare conversions, which need no laying out.
    if (c != '%') {
      sink.put(c);
    } else if (*format == 'd') {
      ++format;
      put_decimal(sink, va_arg(values, int));
    } else if (*format == 'c') {
      ++format;
      sink.put(static_cast<char>(va_arg(values, int)));
    } else if (*format == 's') {
      ++format;
      for (const char* word = next_string(values); *word != '\0'; ++word) sink.put(*word);
    } else {
      const char* rest = format;  // A copy, so that `format` can stay in a register.
      sink = put_converted(sink, Conversion(rest, values), values);
      format = rest;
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
