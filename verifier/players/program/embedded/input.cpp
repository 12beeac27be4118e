// Standard input by bytes and lines. It never ends, since no game is followed past its last move.
#include "files.hpp"

namespace kinghunt {
namespace runtime {

const File files[3] = {};
[[gnu::weak]] const File* file_in __asm__("stdin") = &files[0];
[[gnu::weak]] const File* file_out __asm__("stdout") = &files[1];
[[gnu::weak]] const File* file_error __asm__("stderr") = &files[2];

Input standard_input;

void Input::unget(int c) {
  if (next_ == 0) escape("puts back more input than it has just read");
  if (bytes_[--next_] != c) mailbox->reader = nullptr;
  bytes_[next_] = static_cast<char>(c);
}

PROVIDE(long, read, int descriptor, char* bytes, std::size_t size) {
  if (descriptor != 0) escape("reads from a file other than its standard input");
  if (size != 0 && mailbox->input_read == mailbox->input_size) wait_for_input();
  std::size_t count = 0;
  while (count < size && mailbox->input_read < mailbox->input_size) {
    bytes[count++] = mailbox->input[mailbox->input_read++];
  }
  return static_cast<long>(count);
}

PROVIDE(int, getc, const File* file) { return input_of(file).get(); }
PROVIDE_ALIAS(fgetc, getc);
PROVIDE_ALIAS(getc_unlocked, getc);
PROVIDE_ALIAS(fgetc_unlocked, getc);
PROVIDE_ALIAS(__uflow, getc);

PROVIDE(int, getchar) { return standard_input.get(); }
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
  if (last != '\n' || *room <= sizeof Mailbox::input) escape("makes an unusual use of getline");
  return static_cast<long>(std::strlen(provided_fgets(*line, sizeof Mailbox::input + 1, file)));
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
