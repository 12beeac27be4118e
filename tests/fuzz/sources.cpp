// Any bytes are refused as source in one safe line, or become ASCII that converts to itself.
#include <algorithm>

#include "reports/input_error.hpp"
#include "tests/fuzz/fuzz.hpp"
#include "verifier/toolchain/ascii.hpp"

using namespace kinghunt;

namespace {

std::string to_ascii(std::string_view source) {
  std::string text;
  for (const SourceLine& line : ascii_lines(source, "file")) text += line.text + '\n';
  return text;
}

}  // namespace

void fuzz(std::string_view bytes) {
  std::string text;
  try {
    text = to_ascii(bytes);
  } catch (const InputError& error) {
    return expect(is_one_safe_line(error.what()));
  }
  expect(std::ranges::none_of(text, [](char c) { return (c & 0x80) != 0 || c == '\r'; }));
  expect(to_ascii(text).starts_with(text));  // An open comment gains a line break.
}
