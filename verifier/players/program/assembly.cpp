#include "verifier/players/program/assembly.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "verifier/players/program/uncaptured.hpp"

namespace kinghunt {
namespace {

constexpr std::string_view BLANKS = " \t";
constexpr std::array PREFIXES = {"lock", "rep", "repz", "repnz", "notrack", "bnd", "data16"};

// With inline assembly refused, only a compiler's built-in function can produce one of these.
constexpr std::array OUTWARD_INSTRUCTIONS = {
    "rd",      "wr",     "cpuid",  "sys",     "xgetbv",   "xbegin",  "xsave",    "xrstor", "fxsave",
    "fxrstor", "tpause", "umwait", "ldmxcsr", "vldmxcsr", "stmxcsr", "vstmxcsr", "fnstenv"};

// Library code that executes such instructions itself, and what a user calls it.
constexpr std::array<std::pair<std::string_view, std::string_view>, 4> OUTWARD_OPERANDS = {
    {{"__cpu_model", "the processor's features"},
     {"__cpu_features", "the processor's features"},
     {"%fs:", "a segment register"},
     {"%gs:", "a segment register"}}};

std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(BLANKS), text.size()));
  return text.substr(0, text.find_last_not_of(BLANKS) + 1);
}

std::string_view take_until(std::string_view& text, std::string_view separators) {
  const std::string_view taken = text.substr(0, text.find_first_of(separators));
  text.remove_prefix(std::min(taken.size() + 1, text.size()));
  return taken;
}

AssemblyLine parse_line(std::string_view text) {
  AssemblyLine line{text};
  std::string_view code = trimmed(take_until(text, "#"));
  line.comment = trimmed(text);
  do {
    line.mnemonic = take_until(code, BLANKS);
    code = trimmed(code);
  } while (!code.empty() && std::ranges::count(PREFIXES, line.mnemonic) != 0);
  line.operands = code;
  if (line.mnemonic.ends_with(':')) {
    line.label = line.mnemonic.substr(0, line.mnemonic.size() - 1);
    line.mnemonic = {};
  }
  return line;
}

bool refers_to(const AssemblyLine& line, std::string_view operand) {
  return (line.is_instruction() || line.mnemonic == ".quad") && contains(line.operands, operand);
}

}  // namespace

std::vector<AssemblyLine> parse_assembly(std::string_view text) {
  std::vector<AssemblyLine> lines;
  while (!text.empty()) lines.push_back(parse_line(take_until(text, "\n")));
  return lines;
}

void screen_assembly(const std::vector<AssemblyLine>& lines) {
  bool is_inline = false;
  for (const AssemblyLine& line : lines) {
    if (line.comment == "APP" || line.comment.starts_with("Start of file scope")) is_inline = true;
    if (line.comment == "NO_APP" || line.comment.starts_with("End of file scope"))
      is_inline = false;
    const auto begins = [&](const char* start) { return line.mnemonic.starts_with(start); };
    if (std::ranges::any_of(OUTWARD_INSTRUCTIONS, begins)) {
      throw Uncaptured(fmt::format("contains the instruction {:?}", line.mnemonic));
    }
    // <iostream> itself declares a symbol in this way.
    const bool declares = line.mnemonic == ".globl" && !contains(line.operands, ";");
    if (is_inline && !declares && !(line.mnemonic.empty() && line.label.empty())) {
      throw Uncaptured("contains inline assembly");
    }
    for (const auto& [operand, name] : OUTWARD_OPERANDS) {
      if (refers_to(line, operand)) throw Uncaptured(fmt::format("uses {}", name));
    }
  }
}

bool uses_random_device(const std::vector<AssemblyLine>& lines) {
  return std::ranges::any_of(lines,
                             [](const auto& line) { return refers_to(line, "St13random_device"); });
}

}  // namespace kinghunt
