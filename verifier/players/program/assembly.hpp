// Reads the x86-64 assembly that a compiler writes.
#pragma once

#include <string_view>
#include <vector>

namespace kinghunt {

// One line, as views into the text. A directive is a mnemonic that begins with a dot.
struct AssemblyLine {
  std::string_view text;
  std::string_view label;
  std::string_view mnemonic;  // Without prefixes such as "lock".
  std::string_view operands;
  std::string_view comment;

  [[nodiscard]] bool is_instruction() const { return !mnemonic.empty() && mnemonic[0] != '.'; }
};

std::vector<AssemblyLine> parse_assembly(std::string_view text);

// Throws Uncaptured if the code can learn anything without calling the library.
void screen_assembly(const std::vector<AssemblyLine>& lines);

// It is linked in and asks the processor, so no call of the system's libraries would reveal it.
bool uses_random_device(const std::vector<AssemblyLine>& lines);

inline bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

}  // namespace kinghunt
