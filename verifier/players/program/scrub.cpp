#include "verifier/players/program/scrub.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "verifier/players/program/liveness.hpp"

namespace kinghunt {
namespace {

// Parts of the names of library functions that read. A wrong guess costs only time.
constexpr std::array READERS = {"kinghunt_switch", "scanf", "getc",  "gets",  "getline",
                                "getdelim",        "read",  "uflow", "_ZNSi", "istream"};
constexpr int MAX_ZEROED_BYTES = 1024;

struct Function {
  std::string_view name;
  std::span<const AssemblyLine> lines;
};

std::vector<Function> functions_of(std::span<const AssemblyLine> file) {
  std::vector<Function> functions;
  std::string_view name;
  std::size_t first = 0;
  for (std::size_t at = 0; at < file.size(); ++at) {
    if (!file[at].label.empty() && !file[at].label.starts_with(".L")) name = file[at].label;
    if (file[at].mnemonic == ".cfi_startproc") first = at;
    if (file[at].mnemonic == ".cfi_endproc") {
      functions.push_back({name, file.subspan(first, at - first)});
    }
  }
  return functions;
}

// The calls during which the program's state may be saved.
class Waiters {
 public:
  explicit Waiters(const std::vector<Function>& functions) {
    for (const Function& function : functions) defined_[function.name] = false;
    for (bool changed = true; changed;) {
      changed = false;
      for (const Function& function : functions) {
        if (defined_[function.name] || !waits(function)) continue;
        changed = defined_[function.name] = true;
      }
    }
  }

  [[nodiscard]] bool defines(std::string_view name) const { return defined_.contains(name); }

  [[nodiscard]] bool waits(const AssemblyLine& line) const {
    if (line.mnemonic != "call" && line.mnemonic != "jmp") return false;
    const std::string_view callee = line.operands.substr(0, line.operands.find('@'));
    if (const auto found = defined_.find(callee); found != defined_.end()) return found->second;
    return std::ranges::any_of(READERS, [&](const char* part) { return contains(callee, part); });
  }

  [[nodiscard]] bool waits(const Function& function) const {
    return std::ranges::any_of(function.lines, [&](const auto& line) { return waits(line); });
  }

 private:
  std::map<std::string_view, bool> defined_;
};

// Without a red zone, nothing lives in the bytes that the stack has just grown by.
std::string zero_new_stack(const AssemblyLine& line) {
  int bytes = 0;
  if (line.mnemonic == "subq" && line.operands.starts_with('$') &&
      line.operands.ends_with("%rsp")) {
    std::from_chars(line.operands.data() + 1, line.operands.data() + line.operands.size(), bytes);
  }
  std::string code;
  for (int at = 0; at + 8 <= std::min(bytes, MAX_ZEROED_BYTES); at += 8) {
    code += fmt::format("\tmovq\t$0, {}(%rsp)\n", at);
  }
  return code;
}

}  // namespace

std::string scrub(const std::vector<AssemblyLine>& file) {
  const std::vector<Function> functions = functions_of(file);
  const Waiters waiters(functions);
  const TakenLabels taken(file);

  std::map<const AssemblyLine*, std::string> inserted_before;
  for (const Function& function : functions) {
    // A pragma can still split a function, and then no one part shows all that it reads.
    const std::string cold_part = fmt::format("{}.cold", function.name);
    if (!waiters.waits(function) || function.name.ends_with(".cold") || waiters.defines(cold_part))
      continue;
    const Liveness liveness(function.lines, taken);
    for (std::size_t at = 0; at < function.lines.size(); ++at) {
      const AssemblyLine& line = function.lines[at];

      if (line.mnemonic == "call" && waiters.waits(line)) {
        inserted_before[&line] += liveness.erase_dead(at);
      }
      inserted_before[&line + 1] = zero_new_stack(line);
    }
  }

  std::string text;
  for (const AssemblyLine& line : file) {
    if (const auto code = inserted_before.find(&line); code != inserted_before.end()) {
      text += code->second;
    }
    text.append(line.text).push_back('\n');
  }
  return text;
}

}  // namespace kinghunt
