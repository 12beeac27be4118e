// Standard input by bytes and lines. It never ends, since no game is followed past its last move.
#include "files.hpp"

namespace kinghunt {
namespace runtime {

const File files[3] = {};
[[gnu::weak]] const File* file_in = &files[0];
[[gnu::weak]] const File* file_out = &files[1];
[[gnu::weak]] const File* file_error = &files[2];

Input standard_input;
Input Input::pipe;

[[gnu::always_inline]] inline void Input::refill() {
  if (pipe.has_text()) {
    *this = pipe;
    pipe.clear();
    return;
  }
  clear();
  wait_for_input();
  line_ = mailbox->input;
}

bool Input::read_integer(long& value) {
  while (!has_number()) {
    while (is_blank(text_[next_])) ++next_;
    if (has_text()) return parse_integer(value);
    refill();
  }
  value = take_number();
  return true;
}

// One frame, since after a wait the processor mispredicts each return.
[[gnu::flatten]] long Input::fetch_integer() {
  long value = 0;
  if (!read_integer(value)) escape("puts back what is not a number");
  return value;
}

[[gnu::noinline]] const signed char* Input::collect_integers(unsigned count) {
  Mailbox::Line collected{};
  for (unsigned i = 0; i < count; ++i) {
    const long value = expect_integer();
    collected.numbers[i] = static_cast<signed char>(value);
    if (collected.numbers[i] != value) escape("puts back digits of its own");
  }
  mailbox->collected = collected;
  return mailbox->collected.numbers;
}

const signed char* Input::expect_integers(unsigned count) {
  if (!has_number() && !has_text()) refill();
  if (line_.count - numbers_read_ < count) return collect_integers(count);
  numbers_read_ += count;
  return line_.numbers + numbers_read_ - count;
}

void Input::fetch_text() {
  if (line_.count == 0) refill();
  spell_line();
}

void Input::spell_line() {
  if (line_.count == 0) return;
  char* out = text_;
  for (unsigned i = 0; i < line_.count; ++i) {
    const int number = line_.numbers[i];  // NOLINT(bugprone-signed-char-misuse): not a letter.
    const int size = number < 0 ? -number : number;
    if (number < 0) *out++ = '-';
    if (size >= 10) *out++ = static_cast<char>('0' + size / 10);
    *out++ = static_cast<char>('0' + size % 10);
    if (i < numbers_read_) next_ = static_cast<unsigned>(out - text_);
    *out++ = ' ';
  }
  out[-1] = '\n';
  end_ = static_cast<unsigned>(out - text_);
  line_ = {};
  numbers_read_ = 0;
}

// A line ends in a line break, so an integer that has begun has arrived.
bool Input::parse_integer(long& value) {
  const char* at = text_ + next_;
  const bool negative = *at == '-';
  if (negative) ++at;
  if (!is_digit(*at)) return false;
  long digits = 0;
  while (is_digit(*at)) digits = 10 * digits + (*at++ - '0');
  if (at == text_ + end_) escape("puts back a digit for a line break");
  next_ = static_cast<unsigned>(at - text_);
  value = negative ? -digits : digits;
  return true;
}

int Input::previous() {
  spell_line();
  return next_ == 0 ? -1 : text_[next_ - 1];
}

void Input::unget(int c) {
  spell_line();
  if (next_ == 0) escape("puts back more input than it has just read");
  text_[--next_] = static_cast<char>(c);
}

// For include/stdio.h.
extern "C" [[gnu::flatten]] const signed char* kinghunt_read_stdin(unsigned count) {
  if (count == 0) escape("calls scanf with a format that does not fit its arguments");
  return input_of(file_in).expect_integers(count);
}

PROVIDE(long, read, int descriptor, char* bytes, std::size_t size) {
  if (descriptor != 0) escape("reads from a file other than its standard input");
  std::size_t count = 0;
  while (count < size && (count == 0 || Input::pipe.has_text())) {
    bytes[count++] = static_cast<char>(Input::pipe.get());
  }
  if (!Input::pipe.has_text()) Input::pipe.clear();
  return static_cast<long>(count);
}

PROVIDE(int, getc, const File* file) { return input_of(file).get(); }
PROVIDE_ALIAS(fgetc, getc);
PROVIDE_ALIAS(getc_unlocked, getc);
PROVIDE_ALIAS(fgetc_unlocked, getc);
PROVIDE_ALIAS(__uflow, getc);

PROVIDE(int, getchar) { return input_of(file_in).get(); }
PROVIDE_ALIAS(getchar_unlocked, getchar);

PROVIDE(int, ungetc, int c, const File* file) {
  if (c != -1) input_of(file).unget(c);
  return c;
}

PROVIDE(std::size_t, fread, char* bytes, std::size_t each, std::size_t count, const File* file) {
  for (std::size_t i = 0; i < each * count; ++i) bytes[i] = static_cast<char>(input_of(file).get());
  return each == 0 ? 0 : count;
}
PROVIDE_ALIAS(fread_unlocked, fread);

PROVIDE(char*, fgets, char* line, int room, const File* file) {
  if (room <= 0) return nullptr;
  int size = 0;
  while (size + 1 < room && (size == 0 || line[size - 1] != '\n')) {
    line[size++] = static_cast<char>(input_of(file).get());
  }
  line[size] = '\0';
  return line;
}
PROVIDE_ALIAS(fgets_unlocked, fgets);

PROVIDE(long, getdelim, char** line, std::size_t* room, int last, const File* file) {
  constexpr int FIRST_ROOM = 120;  // As in glibc.
  if (*line == nullptr || *room == 0) {
    *room = FIRST_ROOM;
    *line = static_cast<char*>(allocate(FIRST_ROOM));
  }
  if (last != '\n' || *room < sizeof(Input)) escape("makes an unusual use of getline");
  return static_cast<long>(std::strlen(provided_fgets(*line, sizeof(Input), file)));
}
PROVIDE_ALIAS(__getdelim, getdelim);

PROVIDE(long, getline, char** line, std::size_t* room, const File* file) {
  return provided_getdelim(line, room, '\n', file);
}

PROVIDE(int, fileno, const File* file) { return static_cast<int>(file - files); }

PROVIDE(int, feof) { return 0; }
PROVIDE_ALIAS(ferror, feof);
PROVIDE_ALIAS(clearerr, feof);
PROVIDE_ALIAS(isatty, feof);

}  // namespace runtime
}  // namespace kinghunt
