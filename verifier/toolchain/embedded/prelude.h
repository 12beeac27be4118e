/* The prelude of a certified submission, in the common part of C and C++. A line that begins with
 * three slashes opens a section, and a submission gets the section only if the solution has one of
 * the words on that line. prelude.cpp adds the words in capitals, and defines KINGHUNT_RANGE. */
/// ALWAYS
#ifdef __cplusplus
#include <cstdio>
#define KINGHUNT_IN_STD(name) \
  namespace std {             \
  using ::name;               \
  }
#else
#define KINGHUNT_IN_STD(name)
#endif
#include <stdarg.h>
#include <stdio.h>

#ifdef __GNUC__
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-function"
#endif

/* ---- The judge. The proof refuses any input or output that does not pass these two buffers. */

char kinghunt_received[128], kinghunt_sent[32];

#ifdef __cplusplus
extern "C" {
#endif
#if defined __GLIBC__ && defined __x86_64__ && !defined KINGHUNT_PORTABLE
long __read(int, void*, size_t);
long __write(int, const void*, size_t);
#define KINGHUNT_RECEIVE(to, room) __read(0, to, room)
#define KINGHUNT_SEND(from, size) __write(1, from, size)
#else
#define KINGHUNT_RECEIVE(to, room) ((*(to) = (char)getchar()) != (char)EOF)
#define KINGHUNT_SEND(from, size) (fwrite(from, 1, size, stdout), fflush(stdout))
#endif
#ifdef __cplusplus
}
#endif

static const char *kinghunt_unread, *kinghunt_received_end;

/* Reads the judge's next numbers. Returns 0 if its output ends first. */
static __inline int kinghunt_hear(int* numbers, int count) {
  const char *next = kinghunt_unread, *end = kinghunt_received_end;
  int value = 0, sign = 1, in_number = 0;
  while (count > 0) {
    if (next == end) {
      const long size = KINGHUNT_RECEIVE(kinghunt_received, sizeof kinghunt_received);
      if (size <= 0 && !in_number) return 0;
      if (size <= 0) kinghunt_received[0] = '\n';
      next = kinghunt_received;
      end = next + (size <= 0 ? 1 : size);
    }
    if (*next >= '0') {
      value = 10 * value + (*next - '0');
      in_number = 1;
    } else if (*next == '-') {
      sign = -1;
    } else if (in_number) {
      *numbers++ = sign * value;
      value = in_number = 0;
      sign = 1;
      --count;
    }
    ++next;
  }
  kinghunt_unread = next;
  kinghunt_received_end = end;
  return 1;
}

static __inline int kinghunt_is_blank(int c) { return c == ' ' || ('\t' <= c && c <= '\r'); }

static __inline char* kinghunt_spell(char* to, int number) {
  unsigned rest = number < 0 ? 0 - (unsigned)number : (unsigned)number, unit = 1;
  if (number < 0) *to++ = '-';
  if (rest >= 100) {
    while (rest / unit >= 10) unit *= 10;
    for (; unit > 1; rest %= unit, unit /= 10) *to++ = (char)('0' + rest / unit);
  } else {
    *to = (char)('0' + rest / 10);
    to += rest >= 10;
  }
  *to++ = (char)('0' + rest % 10);
  return to;
}

/* Reads a number of up to nine digits that ends in a blank and has no needless sign or zero.
 * Returns where it ends, or null. */
static __inline const char* kinghunt_parse(const char* from, int* number) {
  const int negative = *from == '-';
  const char *const first = from + negative, *next = first;
  int value = 0;
  for (; '0' <= *next && *next <= '9' && next - first < 9; ++next)
    value = 10 * value + (*next - '0');
  if (next == first || !kinghunt_is_blank(*next) || (*first == '0' && next - from > 1)) return 0;
  *number = negative ? -value : value;
  return next;
}

/* ---- The orientation. Bit 0 of a symmetry negates x, bit 1 negates y, and bit 2 then exchanges
 * them. The solution sees the one image of the start in which the white king, seen from the black
 * one, has 0 <= y <= x, and the first rook and then the second are greatest. */

static int kinghunt_has_begun, kinghunt_symmetry, kinghunt_swaps_rooks;

static __inline void kinghunt_turn(int symmetry, const int* from, int* to) {
  const int x = symmetry & 1 ? -from[0] : from[0], y = symmetry & 2 ? -from[1] : from[1];
  to[0] = symmetry & 4 ? y : x;
  to[1] = symmetry & 4 ? x : y;
}

static __inline void kinghunt_turn_back(int* step) {
  const int x = step[kinghunt_symmetry & 4 ? 1 : 0], y = step[kinghunt_symmetry & 4 ? 0 : 1];
  step[0] = kinghunt_symmetry & 1 ? -x : x;
  step[1] = kinghunt_symmetry & 2 ? -y : y;
}

static __inline int kinghunt_is_less(const int* a, const int* b, int count) {
  while (count > 1 && *a == *b) ++a, ++b, --count;
  return *a < *b;
}

/* Turns the rooks and the king, with the greater rook first. Returns whether they were swapped. */
static __inline int kinghunt_view(int symmetry, const int* white, int* seen) {
  int swaps;
  kinghunt_turn(symmetry, white, seen);
  kinghunt_turn(symmetry, white + 2, seen + 2);
  kinghunt_turn(symmetry, white + 4, seen + 4);
  swaps = kinghunt_is_less(seen, seen + 2, 2);
  if (swaps) {
    kinghunt_turn(symmetry, white + 2, seen);
    kinghunt_turn(symmetry, white, seen + 2);
  }
  return swaps;
}

static __inline void kinghunt_orient(int* start) {
  int white[6], rival[6], i, x, y;
  for (i = 0; i < 6; i += 2)
    white[i] = start[2 + i] - start[0], white[i + 1] = start[3 + i] - start[1];
  x = white[4] < 0 ? -white[4] : white[4];
  y = white[5] < 0 ? -white[5] : white[5];
  kinghunt_symmetry = (white[4] < 0 ? 1 : 0) | (white[5] < 0 ? 2 : 0) | (x < y ? 4 : 0);
  kinghunt_swaps_rooks = kinghunt_view(kinghunt_symmetry, white, start + 2);
  /* On an axis or a diagonal two symmetries agree on the king, and the rooks decide. */
  for (i = 0; (x == 0 || y == 0 || x == y) && i < 8; ++i) {
    const int swaps = kinghunt_view(i, white, rival);
    if (rival[4] == start[6] && rival[5] == start[7] && kinghunt_is_less(start + 2, rival, 4)) {
      kinghunt_symmetry = i;
      kinghunt_swaps_rooks = swaps;
      kinghunt_view(i, white, start + 2);
    }
  }
  start[0] = start[1] = 0;
  /// WITHIN_RANGE
  /* The least shift that brings all four pieces within the statement's range. */
  for (i = 0; i < 2; ++i) {
    int shift = 0, piece;
    for (piece = i; piece < 8; piece += 2) {
      if (start[piece] + shift > KINGHUNT_RANGE) shift = KINGHUNT_RANGE - start[piece];
      if (start[piece] + shift < -KINGHUNT_RANGE) shift = -KINGHUNT_RANGE - start[piece];
    }
    for (piece = i; piece < 8; piece += 2) start[piece] += shift;
  }
  /// ALWAYS
}

/* ---- What the solution reads: the judge's lines, turned. A line waits as numbers, and what is
 * left of it is spelled only if the solution asks for characters. */

static int kinghunt_numbers[8], kinghunt_count, kinghunt_taken;
static char kinghunt_line[112];                 /* It begins with room for ungetc. */
static char* kinghunt_next = kinghunt_line + 1; /* The line ends in a zero. */
static int kinghunt_has_ended;

static int kinghunt_next_numbers(void) {
  const int count = kinghunt_has_begun ? 2 : 8;
  const int has_more = kinghunt_hear(kinghunt_numbers, count);
  kinghunt_next = kinghunt_line + 1;
  kinghunt_line[1] = 0;
  kinghunt_taken = 0;
  kinghunt_count = has_more ? count : 0;
  if (!has_more) return kinghunt_has_ended = 1, 0;
  if (count == 2) kinghunt_turn(kinghunt_symmetry, kinghunt_numbers, kinghunt_numbers);
  if (count == 8) kinghunt_orient(kinghunt_numbers);
  return kinghunt_has_begun = 1;
}

static int kinghunt_next_line(void) {
  char* end = kinghunt_line + 1;
  int i;
  if (kinghunt_count == 0 && !kinghunt_next_numbers()) return 0;
  kinghunt_next = end;
  for (i = kinghunt_taken; i < kinghunt_count; ++i) {
    if (i > 0) *end++ = ' ';
    end = kinghunt_spell(end, kinghunt_numbers[i]);
  }
  end[0] = '\n';
  end[1] = 0;
  kinghunt_count = kinghunt_taken = 0;
  return 1;
}

static __inline int kinghunt_peek(void) {
  return *kinghunt_next != 0 || kinghunt_next_line() ? (unsigned char)*kinghunt_next : EOF;
}

static __inline int kinghunt_get(void) {
  return kinghunt_peek() == EOF ? EOF : (unsigned char)*kinghunt_next++;
}

static __inline int kinghunt_unget(int c) {
  if (c == EOF || kinghunt_next == kinghunt_line) return EOF;
  *--kinghunt_next = (char)c;
  return c;
}

static __inline int kinghunt_skip_blanks(void) {
  while (kinghunt_is_blank(kinghunt_peek())) ++kinghunt_next;
  return *kinghunt_next == 0 ? EOF : 0;
}

/* Skips blanks first. Returns 0 unless a plain number follows. */
static __inline int kinghunt_get_number(int* number) {
  const char* end;
  while (kinghunt_is_blank(*kinghunt_next)) ++kinghunt_next;
  if (*kinghunt_next == 0) {
    if (kinghunt_taken == kinghunt_count && !kinghunt_next_numbers()) return 0;
    *number = kinghunt_numbers[kinghunt_taken++];
    return 1;
  }
  end = kinghunt_parse(kinghunt_next, number);
  if (end) kinghunt_next += end - kinghunt_next;
  return end != 0;
}

/* ---- What the solution prints. It waits in a buffer until the solution flushes, as it would
 * have. Buffer 1 is that of cout, once that is no longer synchronised with stdout. */

static struct kinghunt_buffer {
  size_t size;
  int mode; /* 0, or _IONBF or _IOLBF plus 1. */
  char text[4096];
} kinghunt_buffers[2];

/* Sends each whole move, turned back. Anything else could not be turned back, so the judge gets a
 * question mark for it. */
static void kinghunt_flush(struct kinghunt_buffer* buffer) {
  char* const text = buffer->text;
  const char *next = text, *const end = text + buffer->size;
  text[buffer->size] = 0;
  for (;;) {
    const char* word;
    char* to = kinghunt_sent;
    int step[2], words = 0;
    while (kinghunt_is_blank(*next)) ++next;
    if (next == end) break;
    word = next + (next[0] == 'K'                                         ? 1
                   : next[0] == 'R' && (next[1] == '1' || next[1] == '2') ? 2
                                                                          : 0);
    for (; words < 2 && word && word != next && kinghunt_is_blank(*word); ++words) {
      while (kinghunt_is_blank(*word)) ++word;
      word = kinghunt_parse(word, step + words);
    }
    if (words < 2 || !word) {
      for (words = 0, word = next + 1; word < end; ++word)
        words += kinghunt_is_blank(*word) && !kinghunt_is_blank(word[-1]);
      if (words < 3 && (*next == 'K' || *next == 'R') && end - next < 64)
        break; /* More may come. */
      to[0] = '?', to[1] = '\n';
      KINGHUNT_SEND(kinghunt_sent, 2);
      next = end;
      break;
    }
    kinghunt_turn_back(step);
    *to++ = next[0];
    if (next[0] == 'R') *to++ = (next[1] == '1') != kinghunt_swaps_rooks ? '1' : '2';
    *to++ = ' ';
    to = kinghunt_spell(to, step[0]);
    *to++ = ' ';
    to = kinghunt_spell(to, step[1]);
    *to++ = '\n';
    KINGHUNT_SEND(kinghunt_sent, (size_t)(to - kinghunt_sent));
    next = word;
  }
  for (buffer->size = 0; next != end;) text[buffer->size++] = *next++;
}

/* Where the next 32 bytes can go. */
static __inline char* kinghunt_room(struct kinghunt_buffer* buffer) {
  if (buffer->size > sizeof buffer->text - 40) kinghunt_flush(buffer);
  return buffer->text + buffer->size;
}

static __inline void kinghunt_put(struct kinghunt_buffer* buffer, int c) {
  *kinghunt_room(buffer) = (char)c;
  ++buffer->size;
  /// setvbuf setbuf setlinebuf
  if (buffer->mode == _IONBF + 1 || (buffer->mode == _IOLBF + 1 && c == '\n'))
    kinghunt_flush(buffer);
  /// ALWAYS
}

static __inline void kinghunt_put_text(struct kinghunt_buffer* buffer, const char* text) {
  while (*text != 0) kinghunt_put(buffer, *text++);
}

static __inline void kinghunt_put_number(struct kinghunt_buffer* buffer, int number) {
  buffer->size = (size_t)(kinghunt_spell(kinghunt_room(buffer), number) - buffer->text);
}

/* The end of the output completes a move too. */
static void kinghunt_finish(void) {
  int i;
  for (i = 1; i >= 0; --i) {
    kinghunt_put(kinghunt_buffers + i, '\n');
    kinghunt_flush(kinghunt_buffers + i);
  }
}
#ifdef __cplusplus
static struct kinghunt_finisher {
  ~kinghunt_finisher() { kinghunt_finish(); }
} kinghunt_at_exit;
#else
__attribute__((destructor)) static void kinghunt_at_exit(void) { kinghunt_finish(); }
#endif

/// scanf fscanf vscanf vfscanf printf fprintf vprintf vfprintf
#define KINGHUNT_WITH_ARGUMENTS(call) \
  va_list arguments;                  \
  int result;                         \
  va_start(arguments, format);        \
  result = call;                      \
  va_end(arguments);                  \
  return result

#if !defined __cplusplus && !defined __STDC_VERSION__ /* C89 lacks these. */
int vfscanf(FILE*, const char*, va_list);
int vsnprintf(char*, size_t, const char*, va_list);
#endif

/// scanf fscanf vscanf vfscanf
/* ---- scanf, one directive at a time, so that it waits for the judge only when it must. */

/* Returns the last character of the directive that begins at `format`. */
static __inline const char* kinghunt_conversion(const char* format) {
  do ++format;
  while (*format == '*' || ('0' <= *format && *format <= '9') || *format == 'l' || *format == 'h' ||
         *format == 'L' || *format == 'I' || *format == 'z' || *format == 'j');
  if (*format != '[') return format;
  for (format += format[1] == '^' ? 3 : 2; *format != ']';) ++format;
  return format;
}

/* Returns the length of a %d or %lld that begins at `format`, and otherwise 0. */
static __inline int kinghunt_plain_directive(const char* format) {
  if (format[0] != '%') return 0;
  return format[1] == 'd' ? 2 : format[1] == 'l' && format[2] == 'l' && format[3] == 'd' ? 4 : 0;
}

static __inline int kinghunt_convert(const char* format, const char* last, void* target) {
  char directive[128], *end = directive;
  int used = -1;
  while (format <= last && end < directive + 120) *end++ = *format++;
  end[0] = '%', end[1] = 'n', end[2] = 0;
  if (target) sscanf(kinghunt_next, directive, target, &used);
  if (!target) sscanf(kinghunt_next, directive, &used);
  kinghunt_next += used < 0 ? 0 : used;
  return used >= 0;
}

static __inline int kinghunt_vfscanf(FILE* file, const char* format, va_list targets) {
  int stored = 0;
  if (file != stdin) return vfscanf(file, format, targets);
  for (; *format != 0; ++format) {
    const int plain = kinghunt_plain_directive(format);
    const char* last;
    int number = 0, stores;
    if (kinghunt_is_blank(*format)) {
      if (!kinghunt_plain_directive(format + 1)) kinghunt_skip_blanks();
      continue;
    }
    if (plain && kinghunt_get_number(&number)) {
      if (plain == 2) *va_arg(targets, int*) = number;
      if (plain == 4) *va_arg(targets, long long*) = number;
      ++stored;
      format += plain - 1;
      continue;
    }
    last = *format == '%' ? kinghunt_conversion(format) : format;
    stores = *format == '%' && format[1] != '*' && *last != '%';
    if (*format != '%' || *last == 'c' || *last == ']' ? kinghunt_peek() == EOF
                                                       : kinghunt_skip_blanks() == EOF)
      return stored == 0 ? EOF : stored;
    if (*format == '%' ? !kinghunt_convert(format, last, stores ? va_arg(targets, void*) : 0)
                       : *kinghunt_next != *format) {
      break;
    }
    if (*format != '%') ++kinghunt_next;
    stored += stores;
    format = last;
  }
  return stored;
}

static __inline int kinghunt_scanf(const char* format, ...) {
  KINGHUNT_WITH_ARGUMENTS(kinghunt_vfscanf(stdin, format, arguments));
}
static __inline int kinghunt_fscanf(FILE* file, const char* format, ...) {
  KINGHUNT_WITH_ARGUMENTS(kinghunt_vfscanf(file, format, arguments));
}
static __inline int kinghunt_vscanf(const char* format, va_list targets) {
  return kinghunt_vfscanf(stdin, format, targets);
}

/// printf fprintf vprintf vfprintf
/* ---- printf. The library is left out of the usual directives, as it is slow. */

static __inline int kinghunt_vfprintf(FILE* file, const char* format, va_list values) {
  struct kinghunt_buffer* const out = kinghunt_buffers;
  const char* next = format;
  char text[512];
  int size = 0;
  if (file != stdout) return vfprintf(file, format, values);
  while (*next != 0 && (*next != '%' || next[1] == 'd' || next[1] == 's' || next[1] == 'c')) ++next;
  if (*next != 0) {
    size = vsnprintf(text, sizeof text, format, values);
    kinghunt_put_text(out, text);
    return size;
  }
  for (; *format != 0; ++format) {
    const size_t before = out->size;
    if (*format != '%') {
      kinghunt_put(out, *format);
    } else if (*++format == 's') {
      kinghunt_put_text(out, va_arg(values, const char*));
    } else if (*format == 'c') {
      kinghunt_put(out, va_arg(values, int));
    } else {
      kinghunt_put_number(out, va_arg(values, int));
    }
    size += out->size > before ? (int)(out->size - before) : 1;
  }
  return size;
}

static __inline int kinghunt_printf(const char* format, ...) {
  KINGHUNT_WITH_ARGUMENTS(kinghunt_vfprintf(stdout, format, arguments));
}
static __inline int kinghunt_fprintf(FILE* file, const char* format, ...) {
  KINGHUNT_WITH_ARGUMENTS(kinghunt_vfprintf(file, format, arguments));
}
static __inline int kinghunt_vprintf(const char* format, va_list values) {
  return kinghunt_vfprintf(stdout, format, values);
}

/// getchar getc fgetc ungetc fgets gets fread feof
/* ---- Characters and lines from stdin. */

static __inline int kinghunt_getc(FILE* file) {
  return file == stdin ? kinghunt_get() : getc(file);
}
static __inline int kinghunt_fgetc(FILE* file) { return kinghunt_getc(file); }
static __inline int kinghunt_getchar(void) { return kinghunt_get(); }
static __inline int kinghunt_feof(FILE* file) {
  return file == stdin ? kinghunt_has_ended : feof(file);
}
static __inline int kinghunt_ungetc(int c, FILE* file) {
  return file == stdin ? kinghunt_unget(c) : ungetc(c, file);
}

static __inline char* kinghunt_fgets(char* line, int room, FILE* file) {
  int size = 0, c = 0;
  while (size + 1 < room && c != '\n' && (c = kinghunt_getc(file)) != EOF) line[size++] = (char)c;
  if (size == 0 && c == EOF) return 0;
  line[size] = 0;
  return line;
}

static __inline char* kinghunt_gets(char* line) {
  int size = 0, c;
  while ((c = kinghunt_get()) != EOF && c != '\n') line[size++] = (char)c;
  if (size == 0 && c == EOF) return 0;
  line[size] = 0;
  return line;
}

static __inline size_t kinghunt_fread(void* to, size_t unit, size_t count, FILE* file) {
  size_t size = 0;
  int c;
  while (size < unit * count && (c = kinghunt_getc(file)) != EOF) ((char*)to)[size++] = (char)c;
  return unit == 0 ? 0 : size / unit;
}

/// POSIX_GETLINE
static __inline long kinghunt_getline(char** line, size_t* room, FILE* file) {
  long size = 0;
  int c = 0;
  if (file != stdin) return (long)getline(line, room, file);
  if (!*line || *room < sizeof kinghunt_line)
    *line = (char*)__builtin_realloc(*line, *room = sizeof kinghunt_line);
  while (c != '\n' && (c = kinghunt_get()) != EOF) (*line)[size++] = (char)c;
  (*line)[size] = 0;
  return size == 0 ? -1 : size;
}

/// putchar putc fputc puts fputs fwrite
/* ---- Characters and text to stdout. */

static __inline int kinghunt_putc(int c, FILE* file) {
  return file == stdout ? (kinghunt_put(kinghunt_buffers, c), c) : putc(c, file);
}
static __inline int kinghunt_fputc(int c, FILE* file) { return kinghunt_putc(c, file); }
static __inline int kinghunt_putchar(int c) { return kinghunt_putc(c, stdout); }
static __inline int kinghunt_fputs(const char* text, FILE* file) {
  return file == stdout ? (kinghunt_put_text(kinghunt_buffers, text), 1) : fputs(text, file);
}
static __inline int kinghunt_puts(const char* text) {
  return kinghunt_fputs(text, stdout), kinghunt_putchar('\n');
}
static __inline size_t kinghunt_fwrite(const void* from, size_t unit, size_t count, FILE* file) {
  size_t i;
  if (file != stdout) return fwrite(from, unit, count, file);
  for (i = 0; i < unit * count; ++i) kinghunt_putchar(((const char*)from)[i]);
  return count;
}

/// fflush
static __inline int kinghunt_fflush(FILE* file) {
  if (file == stdout || !file) kinghunt_flush(kinghunt_buffers);
  return file == stdout || file == stdin ? 0 : fflush(file);
}

/// setvbuf setbuf setlinebuf
static __inline int kinghunt_setvbuf(FILE* file, char* room, int mode, size_t size) {
  if (file == stdout) kinghunt_buffers[0].mode = mode + 1;
  return file == stdout ? 0 : setvbuf(file, room, mode, size);
}
static __inline void kinghunt_setbuf(FILE* file, char* room) {
  kinghunt_setvbuf(file, room, room ? _IOFBF : _IONBF, BUFSIZ);
}
static __inline void kinghunt_setlinebuf(FILE* file) { kinghunt_setvbuf(file, 0, _IOLBF, BUFSIZ); }

/// POSIX_READ_WRITE
/* ---- read and write, where they have three arguments. */

#include <unistd.h>

static __inline long kinghunt_read(int file, void* to, size_t room) {
  size_t size = 0;
  if (file != 0) return read(file, to, room);
  if (room == 0 || kinghunt_peek() == EOF) return 0;
  while (size < room && *kinghunt_next != 0) ((char*)to)[size++] = *kinghunt_next++;
  return (long)size;
}

static __inline long kinghunt_write(int file, const void* from, size_t size) {
  static struct kinghunt_buffer unbuffered;
  size_t i;
  if (file != 1) return write(file, from, size);
  for (i = 0; i < size; ++i) kinghunt_put(&unbuffered, ((const char*)from)[i]);
  kinghunt_flush(&unbuffered);
  return (long)size;
}

#define KINGHUNT_FIFTH(a, b, c, d, name, ...) name
#define read(...) KINGHUNT_FIFTH(__VA_ARGS__, read, kinghunt_read, read, read, 0)(__VA_ARGS__)
#define write(...) KINGHUNT_FIFTH(__VA_ARGS__, write, kinghunt_write, write, write, 0)(__VA_ARGS__)

/// STREAMS
/* ---- cin and cout. The operators at the end are short cuts past the library, which is slow. */

#include <iostream>
#include <string>

namespace kinghunt_streams {

class buffer : public std::streambuf {
 public:
  buffer() : output(kinghunt_buffers), is_classic(true) {}
  kinghunt_buffer* output;
  bool is_classic;

 private:
  int underflow() { return kinghunt_peek(); }
  int uflow() { return kinghunt_get(); }
  int pbackfail(int c) {
    return kinghunt_unget(c == EOF && kinghunt_next != kinghunt_line ? kinghunt_next[-1] : c);
  }
  int overflow(int c) { return c == EOF ? 0 : (kinghunt_put(output, c), c); }
  int sync() { return kinghunt_flush(output), 0; }
  void imbue(const std::locale&) { is_classic = false; }
};
static buffer shared;

static inline bool is_plain(const std::ios& stream) {
  return stream.good() && stream.rdbuf() == &shared && shared.is_classic && stream.width() == 0 &&
         (stream.flags() & ~(std::ios::unitbuf | std::ios::fixed)) ==
             (std::ios::dec | std::ios::skipws);
}

struct output : std::ostream {
  output() : std::ostream(&shared) { std::cerr.tie(this); }
  ~output() { std::cerr.tie(0); }
};
struct input : std::istream {
  explicit input(std::ostream* tied) : std::istream(&shared) { tie(tied); }
};

/* The only two. Code that names them is quicker than code that is handed them. */
static output kinghunt_cout;
static input kinghunt_cin(&kinghunt_cout);

static inline bool synchronise(bool with_stdio = true) {
  if (!with_stdio) shared.output = kinghunt_buffers + 1;
  return with_stdio;
}

template <class T>
struct integer {};
template <>
struct integer<int> {
  typedef input in;
};
template <>
struct integer<long> {
  typedef input in;
};
template <>
struct integer<long long> {
  typedef input in;
};

template <class T>
inline typename integer<T>::in& operator>>(input& in, T& value) {
  int number = 0;
  if (shared.output->size != 0 && in.tie() && in.good()) in.tie()->flush();
  if (is_plain(kinghunt_cin) && kinghunt_get_number(&number)) {
    value = number;
  } else {
    static_cast<std::istream&>(in) >> value;
  }
  return in;
}

template <class T>
struct simple {};
template <>
struct simple<int> {
  typedef output out;
};
template <>
struct simple<long> {
  typedef output out;
};
template <>
struct simple<long long> {
  typedef output out;
};
template <>
struct simple<char> {
  typedef output out;
};
template <>
struct simple<const char*> {
  typedef output out;
};
template <>
struct simple<char*> {
  typedef output out;
};

static inline bool put(char c) { return kinghunt_put(shared.output, c), true; }
static inline bool put(const char* text) {
  return text && (kinghunt_put_text(shared.output, text), true);
}
static inline bool put(const std::string& text) {
  for (size_t i = 0; i < text.size(); ++i) put(text[i]);
  return true;
}
static inline bool put(long long n) {
  return n == static_cast<int>(n) &&
         (kinghunt_put_number(shared.output, static_cast<int>(n)), true);
}
static inline bool put(long n) { return put(static_cast<long long>(n)); }
static inline bool put(int n) { return put(static_cast<long long>(n)); }

template <class T>
inline output& kinghunt_print(output& out, const T& value) {
  if (!is_plain(kinghunt_cout) || !put(value)) static_cast<std::ostream&>(out) << value;
  if (kinghunt_cout.flags() & std::ios::unitbuf) out.flush();
  return out;
}

/* By value, as the library takes it: a constant may have no address. */
template <class T>
inline typename simple<T>::out& operator<<(output& out, T value) {
  return kinghunt_print(out, value);
}

template <class Char>
inline output& operator<<(output& out, const std::basic_string<Char>& text) {
  return kinghunt_print(out, text);
}

static inline output& operator<<(output& out, std::ostream& (*manipulator)(std::ostream&)) {
  if (manipulator == std::endl<char, std::char_traits<char> > && is_plain(kinghunt_cout)) {
    put('\n');
    kinghunt_flush(shared.output);
  } else {
    manipulator(out);
  }
  return out;
}

}  // namespace kinghunt_streams

namespace std {
using kinghunt_streams::kinghunt_cin;
using kinghunt_streams::kinghunt_cout;
}  // namespace std
#define cin kinghunt_cin
#define cout kinghunt_cout
#define sync_with_stdio(...) sync_with_stdio(::kinghunt_streams::synchronise(__VA_ARGS__))

/// FIXED_SEED
/* ---- The clock stands still, so that every generator gets the same seed in every game. */

#ifdef __cplusplus
#include <ctime>
#endif
#include <time.h>

static __inline time_t kinghunt_time(time_t* to) { return to ? *to = 0 : 0; }
static __inline clock_t kinghunt_clock(void) { return 0; }
KINGHUNT_IN_STD(kinghunt_time)
KINGHUNT_IN_STD(kinghunt_clock)

/// FIXED_CHRONO
#include <chrono>

namespace std {
namespace chrono {
template <class Clock>
struct kinghunt_stopped : Clock {
  static typename Clock::time_point now() { return typename Clock::time_point(); }
};
}  // namespace chrono
}  // namespace std
#define steady_clock kinghunt_stopped<std::chrono::steady_clock>
#define system_clock kinghunt_stopped<std::chrono::system_clock>
#define high_resolution_clock kinghunt_stopped<std::chrono::high_resolution_clock>

/// FIXED_DEVICE
#include <random>

#define random_device minstd_rand

/// FIXED_SEED
#define time(to) kinghunt_time(to)
#define clock() kinghunt_clock()

/// ALWAYS
/* ---- The solution cannot tell which way the board is turned. */

#ifdef __GNUC__
#pragma GCC diagnostic pop
#pragma GCC poison kinghunt_received kinghunt_sent kinghunt_unread kinghunt_received_end
#pragma GCC poison kinghunt_symmetry kinghunt_swaps_rooks kinghunt_has_begun
#pragma GCC poison kinghunt_hear kinghunt_orient kinghunt_turn_back
#endif
