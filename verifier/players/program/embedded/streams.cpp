// cin and cout are the C++ library's own, linked into the program, and reach the pipes through
// our stdio. The linker's --wrap sends here the few calls that would keep old input alive, and
// those that print a move, for which the library is slow.
#include <charconv>
#include <iostream>
#include <string>

#include "files.hpp"

#define WRAP(result, name, symbol, ...)                      \
  result real_##name(__VA_ARGS__) __asm__("__real_" symbol); \
  result wrap_##name(__VA_ARGS__) __asm__("__wrap_" symbol); \
  result wrap_##name(__VA_ARGS__)

namespace kinghunt {
namespace runtime {
namespace {

// After sync_with_stdio(false) the streams have buffers apart from stdio's.
struct OwnInput : std::streambuf {
  int_type underflow() override { return input.peek(); }
  int_type uflow() override { return input.get(); }
  int_type pbackfail(int_type c) override {
    if (c == traits_type::eof()) c = input.previous();
    input.unget(c);
    return c;
  }
  std::streamsize showmanyc() override { escape("asks whether input has arrived"); }

  Input input;
};

struct OwnOutput : std::streambuf {
  int_type overflow(int_type c) override {
    const char byte = traits_type::to_char_type(c);
    if (c != traits_type::eof()) output.write(&byte, 1);
    return traits_type::not_eof(c);
  }
  std::streamsize xsputn(const char* text, std::streamsize size) override {
    output.write(text, static_cast<std::size_t>(size));
    return size;
  }
  int sync() override {
    output.flush();
    return 0;
  }

  Output output;
};

struct OwnError : std::streambuf {
  int_type overflow(int_type c) override { return traits_type::not_eof(c); }
  std::streamsize xsputn(const char* /*text*/, std::streamsize size) override { return size; }
};

struct OwnWide : std::wstreambuf {
  int_type underflow() override { escape("uses a wide stream"); }
  int_type overflow(int_type /*c*/) override { return underflow(); }
  std::streamsize showmanyc() override { return underflow(); }
};

// Never destroyed, because the library flushes cout after every other destructor has run.
union Buffers {
  Buffers() : own() {}
  ~Buffers() {}

  struct {
    OwnInput in;
    OwnOutput out;
    OwnError error;
    OwnWide wide;
  } own;
} buffers;

const std::streambuf* const synchronised_input = std::cin.rdbuf();
const std::streambuf* const synchronised_output = std::cout.rdbuf();
const std::locale& plain_locale = std::locale::classic();
bool synchronised = true;

// The library fills in its table of characters on first use, which would be in every game.
[[maybe_unused]] const char widened = std::cout.widen(' ');

// The buffer behind a stream, if that is cout and would pass text on just as it is.
Output* plain_output(const std::ostream& stream) {
  const auto flags = std::ios::basefield | std::ios::showpos | std::ios::unitbuf;
  if (&stream != &std::cout || !std::cout.good() || std::cout.tie() != nullptr ||
      std::cout.width() != 0 || (std::cout.flags() & flags) != std::ios::dec) {
    return nullptr;
  }
  if (std::cout.rdbuf() == &buffers.own.out) return &buffers.own.out.output;
  return std::cout.rdbuf() == synchronised_output ? &standard_output : nullptr;
}

// Each of these three returns false if it leaves the work to the library.
bool flush_plainly(const std::ostream& stream) {
  Output* const output = plain_output(stream);
  if (output != nullptr && !output->is_empty()) output->flush();
  return output != nullptr;
}

bool print_plainly(const std::ostream& stream, const char* text, std::streamsize size) {
  Output* const output = plain_output(stream);
  if (output != nullptr) output->write(text, static_cast<std::size_t>(size));
  return output != nullptr;
}

bool print_plainly(const std::ostream& stream, long long number) {
  char digits[24];
  return &stream == &std::cout && std::cout._M_getloc() == plain_locale &&
         print_plainly(stream, digits,
                       std::to_chars(digits, std::end(digits), number).ptr - digits);
}

// The buffer behind cin, which is first readied as for any read.
[[gnu::noinline]] Input& prepare_cin() {
  const auto flags = std::cin.flags() & (std::ios::basefield | std::ios::skipws);
  const bool own = std::cin.rdbuf() == &buffers.own.in;
  if (!std::cin.good() || flags != (std::ios::dec | std::ios::skipws) ||
      (!own && std::cin.rdbuf() != synchronised_input)) {
    escape("reads from cin after a failure or with unusual settings");
  }
  std::ostream* const tied = std::cin.tie();
  if (tied != nullptr && !flush_plainly(*tied)) tied->flush();
  return own ? buffers.own.in.input : standard_input;
}

// A read empties the string first, and nobody may look at what lies beyond its end.
void forget(std::string& text) {
  text.assign(text.capacity(), '\0');
  text.clear();
}

}  // namespace

WRAP(bool, sync_with_stdio, "_ZNSt8ios_base15sync_with_stdioEb", bool synchronise) {
  if (synchronise || !synchronised) return synchronised;
  if (file_in != &files[0] || file_out != &files[1] || file_error != &files[2])
    escape("calls sync_with_stdio after it has assigned to stdin, stdout or stderr");
  standard_output.flush();  // As the library does when it gives cout a buffer of its own.
  synchronised = false;
  std::cin.rdbuf(&buffers.own.in);
  std::cout.rdbuf(&buffers.own.out);
  std::cerr.rdbuf(&buffers.own.error);
  std::clog.rdbuf(&buffers.own.error);
  std::wcin.rdbuf(&buffers.own.wide);
  for (std::wostream* stream : {&std::wcout, &std::wcerr, &std::wclog})
    stream->rdbuf(&buffers.own.wide);
  return true;
}

WRAP(std::ostream&, flush, "_ZNSo5flushEv", std::ostream& stream) {
  return flush_plainly(stream) ? stream : real_flush(stream);
}

WRAP(std::ostream&, put, "_ZNSo3putEc", std::ostream& stream, char c) {
  return print_plainly(stream, &c, 1) ? stream : real_put(stream, c);
}

WRAP(std::ostream&, text,
     "_ZSt16__ostream_insertIcSt11char_traitsIcEERSt13basic_ostreamIT_T0_ES6_PKS3_l",
     std::ostream& stream, const char* text, std::streamsize size) {
  return print_plainly(stream, text, size) ? stream : real_text(stream, text, size);
}

WRAP(std::ostream&, int, "_ZNSolsEi", std::ostream& stream, int number) {
  return print_plainly(stream, number) ? stream : real_int(stream, number);
}

WRAP(std::ostream&, long_long, "_ZNSo9_M_insertIxEERSoT_", std::ostream& stream, long long number) {
  return print_plainly(stream, number) ? stream : real_long_long(stream, number);
}

// These two are for include/bits/istream.tcc.
extern "C" long kinghunt_read_cin() { return prepare_cin().expect_integer(); }

// NOLINTNEXTLINE(clang-diagnostic-return-type-c-linkage): only C++ calls it.
extern "C" std::istream& kinghunt_extract(std::istream& stream, int& target) {
  return stream >> target;
}

#if _GLIBCXX_USE_CXX11_ABI
WRAP(std::istream&, getline,
     "_ZSt7getlineIcSt11char_traitsIcESaIcEERSt13basic_istreamIT_T0_ES7_RNSt7__cxx1112basic_"
     "stringIS4_S5_T1_EES4_",
     std::istream& stream, std::string& line, char last) {
  if (stream.good()) forget(line);
  return real_getline(stream, line, last);
}
#endif

}  // namespace runtime
}  // namespace kinghunt
