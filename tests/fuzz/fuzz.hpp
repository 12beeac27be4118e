// What the fuzz targets share. Each defines fuzz(), which aborts when a promise is broken.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <string_view>

void fuzz(std::string_view bytes);

inline void expect(bool holds) {
  if (!holds) std::abort();
}

inline bool is_one_safe_line(std::string_view text) {
  return std::ranges::none_of(text, [](unsigned char c) { return c < ' ' || c == 0x7F; });
}

// NOLINTNEXTLINE(misc-definitions-in-headers): each target is one file.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  fuzz({reinterpret_cast<const char*>(data), size});
  return 0;
}
