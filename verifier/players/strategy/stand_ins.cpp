#include "verifier/players/strategy/stand_ins.hpp"

#include <cstdarg>
#include <cstdio>
#include <cstring>
#include <ostream>

#include "verifier/players/strategy/heap.hpp"
#include "verifier/system/guard.hpp"

namespace kinghunt {
namespace {

template <class... Arguments>
[[noreturn]] void give_up(const char* format, Arguments... arguments) {
  std::snprintf(last_words.data(), last_words.size(), format, arguments...);
  abandon_guarded_call();
}

// How the data of each UBSan check begins.
struct SourceLocation {
  const char* file;
  unsigned line;
};

[[noreturn]] void undefined(const SourceLocation* at, const char* what) {
  give_up("has undefined behaviour at %s:%u: %s", at->file, at->line, what);
}

}  // namespace

std::span<const std::string_view> stood_in_names() {
  static constexpr auto NAMES =
      std::to_array<std::string_view>({"malloc",
                                       "calloc",
                                       "realloc",
                                       "free",
                                       "exit",
                                       "_exit",
                                       "_Exit",
                                       "quick_exit",
                                       "__assert_fail",
                                       "__cxa_atexit",
                                       "printf",
                                       "fprintf",
                                       "vprintf",
                                       "vfprintf",
                                       "puts",
                                       "fputs",
                                       "putchar",
                                       "putc",
                                       "fputc",
                                       "fwrite",
                                       "fflush",
                                       "_ZSt4cout",
                                       "_ZSt4cerr",
                                       "_ZSt4clog",
                                       "_ZSt21__glibcxx_assert_failPKciS0_S0_",
                                       "__ubsan_handle_out_of_bounds_abort",
                                       "__ubsan_handle_shift_out_of_bounds_abort",
                                       "__ubsan_handle_missing_return",
                                       "__ubsan_handle_builtin_unreachable"});
  return NAMES;
}

// NOLINTBEGIN(misc-unused-parameters)
extern "C" {

void* __wrap_malloc(std::size_t size) { return Heap::active->allocate(size); }
void __wrap_free(void* block) { Heap::active->release(block); }

void* __wrap_calloc(std::size_t count, std::size_t size) {
  void* block = __builtin_mul_overflow(count, size, &size) ? nullptr : __wrap_malloc(size);
  return block == nullptr ? nullptr : std::memset(block, 0, size);
}

void* __wrap_realloc(void* old, std::size_t size) {
  void* block = __wrap_malloc(size);
  if (block == nullptr || old == nullptr) return block;
  std::memcpy(block, old, std::min(size, Heap::size_of(old)));
  __wrap_free(old);
  return block;
}

void __wrap_exit(int code) { give_up("exits with code %d instead of moving", code); }
void __wrap__exit(int code) { __wrap_exit(code); }
void __wrap__Exit(int code) { __wrap_exit(code); }
void __wrap_quick_exit(int code) { __wrap_exit(code); }
int __wrap___cxa_atexit() { return 0; }

void __wrap___assert_fail(const char* test, const char* file, unsigned line) {
  give_up("fails the assertion `%s` at %s:%u", test, file, line);
}
void __wrap__ZSt21__glibcxx_assert_failPKciS0_S0_(const char*, int, const char*, const char* test) {
  give_up("has undefined behaviour: a standard container or algorithm needs `%s`", test);
}
void __wrap___ubsan_handle_out_of_bounds_abort(const SourceLocation* at) {
  undefined(at, "an index is out of bounds");
}
void __wrap___ubsan_handle_shift_out_of_bounds_abort(const SourceLocation* at) {
  undefined(at, "a shift is out of range");
}
void __wrap___ubsan_handle_missing_return(const SourceLocation* at) {
  undefined(at, "the function ends without a return");
}
void __wrap___ubsan_handle_builtin_unreachable(const SourceLocation* at) {
  undefined(at, "unreachable code is reached");
}

// The arguments are still formatted, so that a bad one fails here as it would at the judge.
int __wrap_vprintf(const char* format, va_list arguments) {
  return std::vsnprintf(nullptr, 0, format, arguments);
}
int __wrap_vfprintf(std::FILE*, const char* format, va_list arguments) {
  return __wrap_vprintf(format, arguments);
}

int __wrap_printf(const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const int length = __wrap_vprintf(format, arguments);
  va_end(arguments);
  return length;
}

int __wrap_fprintf(std::FILE*, const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const int length = __wrap_vprintf(format, arguments);
  va_end(arguments);
  return length;
}

int __wrap_puts(const char* text) { return static_cast<int>(std::strlen(text)) + 1; }
int __wrap_fputs() { return 1; }
int __wrap_putchar(int byte) { return byte; }
int __wrap_putc(int byte) { return byte; }
int __wrap_fputc(int byte) { return byte; }
std::size_t __wrap_fwrite(const void*, std::size_t, std::size_t count) { return count; }
int __wrap_fflush() { return 0; }

std::ostream __wrap__ZSt4cout(nullptr);
std::ostream __wrap__ZSt4cerr(nullptr);
std::ostream __wrap__ZSt4clog(nullptr);
}
// NOLINTEND(misc-unused-parameters)

}  // namespace kinghunt
