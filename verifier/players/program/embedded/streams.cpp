// cin and cout are the C++ library's own, linked into the program, and reach the pipes through
// our stdio. The linker's --wrap sends here the few calls that would keep old input alive.
#include <iostream>
#include <string>

#include "runtime.hpp"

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

// Never destroyed, because the library flushes cout after every other destructor has run.
union Buffers {
  Buffers() : own() {}
  ~Buffers() {}

  struct {
    OwnInput in;
    OwnOutput out;
  } own;
} buffers;

const std::streambuf* const synchronised_input = std::cin.rdbuf();
const std::streambuf* const synchronised_output = std::cout.rdbuf();
bool synchronised = true;

// Each read flushes cout, which is slow even when it holds nothing.
bool needs_flush(const std::ostream* tied) {
  if (tied != &std::cout) return tied != nullptr;
  if (!std::cout.good() || std::cout.tie() != nullptr) return true;
  if (std::cout.rdbuf() == &buffers.own.out) return !buffers.own.out.output.is_empty();
  return std::cout.rdbuf() != synchronised_output || !standard_output.is_empty();
}

// The buffer behind cin, which is first readied as for any read.
[[gnu::noinline]] Input& prepare_cin() {
  const auto flags = std::cin.flags() & (std::ios::basefield | std::ios::skipws);
  const bool own = std::cin.rdbuf() == &buffers.own.in;
  if (!std::cin.good() || flags != (std::ios::dec | std::ios::skipws) ||
      (!own && std::cin.rdbuf() != synchronised_input)) {
    escape("reads from cin after a failure or with unusual settings");
  }
  if (needs_flush(std::cin.tie())) std::cin.tie()->flush();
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
  synchronised = false;
  std::cin.rdbuf(&buffers.own.in);
  std::cout.rdbuf(&buffers.own.out);
  return true;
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
