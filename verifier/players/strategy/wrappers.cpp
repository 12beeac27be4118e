#include "verifier/players/strategy/wrappers.hpp"

#include <cstdarg>
#include <cstdio>
#include <cstring>

#include "verifier/players/strategy/heap.hpp"
#include "verifier/system/guard.hpp"

namespace kinghunt {
namespace {

template <class... Arguments>
[[noreturn]] void give_up(const char* format, Arguments... arguments) {
  std::snprintf(abandon_cause.data(), abandon_cause.size(), format, arguments...);
  abandon_guarded_call();
}

[[noreturn]] void undefined(const SourceLocation* at, const char* what) {
  give_up("has undefined behaviour at %s:%u: %s", at->file, at->line, what);
}

void read_all(const volatile char* bytes, std::size_t size) {
  for (std::size_t i = 0; i < size; ++i) static_cast<void>(+bytes[i]);
}

}  // namespace

std::span<const std::string_view> wrapped_names() {
  static constexpr auto NAMES =
      std::to_array<std::string_view>({"malloc",
                                       "calloc",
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
                                       "__ubsan_handle_shift_out_of_bounds",
                                       "__ubsan_handle_add_overflow",
                                       "__ubsan_handle_sub_overflow",
                                       "__ubsan_handle_mul_overflow",
                                       "__ubsan_handle_negate_overflow",
                                       "__ubsan_handle_divrem_overflow",
                                       "__ubsan_handle_float_cast_overflow",
                                       "__ubsan_handle_missing_return",
                                       "__ubsan_handle_builtin_unreachable"});
  return NAMES;
}

// NOLINTBEGIN(misc-unused-parameters)
extern "C" {

void* __wrap_malloc(std::size_t size) { return Heap::active->allocate(size); }
void __wrap_free(void* block) { Heap::active->release(block); }

void* __wrap_calloc(std::size_t count, std::size_t size) {
  return __builtin_mul_overflow(count, size, &size) ? nullptr : __wrap_malloc(size);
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

// These read their arguments and return what glibc's do.
int __wrap_puts(const char* text) { return static_cast<int>(std::strlen(text)) + 1; }
int __wrap_fputs(const char* text) { return read_all(text, std::strlen(text) + 1), 1; }
int __wrap_putchar(int byte) { return static_cast<unsigned char>(byte); }
int __wrap_putc(int byte) { return __wrap_putchar(byte); }
int __wrap_fputc(int byte) { return __wrap_putchar(byte); }
std::size_t __wrap_fwrite(const char* bytes, std::size_t size, std::size_t count) {
  read_all(bytes, size * count);
  return size == 0 ? 0 : count;
}
int __wrap_fflush() { return 0; }

void __wrap___ubsan_handle_shift_out_of_bounds(const SourceLocation* at) {
  bad_arithmetic = {at, "a shift is out of range"};
}
void __wrap___ubsan_handle_add_overflow(const SourceLocation* at) {
  bad_arithmetic = {at, "a sum overflows"};
}
void __wrap___ubsan_handle_sub_overflow(const SourceLocation* at) {
  bad_arithmetic = {at, "a difference overflows"};
}
void __wrap___ubsan_handle_mul_overflow(const SourceLocation* at) {
  bad_arithmetic = {at, "a product overflows"};
}
void __wrap___ubsan_handle_negate_overflow(const SourceLocation* at) {
  bad_arithmetic = {at, "a negation overflows"};
}
void __wrap___ubsan_handle_divrem_overflow(const SourceLocation* at) {
  bad_arithmetic = {at, "a quotient overflows"};
}
void __wrap___ubsan_handle_float_cast_overflow(const SourceLocation* at) {
  bad_arithmetic = {at, "a number does not fit the type that it is converted to"};
}
}
// NOLINTEND(misc-unused-parameters)

}  // namespace kinghunt
