// The three standard files. No other can be opened.
#pragma once

#include "runtime.hpp"

namespace kinghunt {
namespace runtime {

// Stands for a FILE. It is all zero, so glibc's inline getc and putc find no buffer and call us.
struct File {
  alignas(16) char zero[64];
};

extern const File files[3];

// A program may assign to these, and scanf, printf and their kin then follow.
extern const File* file_in __asm__("stdin");
extern const File* file_out __asm__("stdout");
extern const File* file_error __asm__("stderr");

inline Input& input_of(const File* file) {
  if (file != &files[0]) escape("reads from a file other than its standard input");
  return standard_input;
}

// Null for standard error, which is thrown away.
inline Output* output_of(const File* file) {
  if (file == &files[1]) return &standard_output;
  if (file != &files[2]) escape("writes to a file other than its standard output");
  return nullptr;
}

}  // namespace runtime
}  // namespace kinghunt
