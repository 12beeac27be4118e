#include "verifier/players/program/liveness.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <optional>

namespace kinghunt {
namespace {

struct Register {
  std::string_view whole;
  std::string_view low;  // Writing the low half clears the rest.
  std::array<std::string_view, 3> parts;
};
constexpr std::array<Register, 5> REGISTERS = {{{"%rbx", "%ebx", {"%bx", "%bl", "%bh"}},
                                                {"%r12", "%r12d"},
                                                {"%r13", "%r13d"},
                                                {"%r14", "%r14d"},
                                                {"%r15", "%r15d"}}};
constexpr unsigned ALL_REGISTERS = (1U << REGISTERS.size()) - 1;
constexpr std::string_view FRAME = "(%rbp)";
constexpr std::string_view SPILL_MARK = "%sfp";

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

bool mentions(std::string_view operands, const Register& reg) {
  return contains(operands, reg.whole) || contains(operands, reg.low) ||
         std::ranges::any_of(reg.parts, [&](std::string_view part) {
           return !part.empty() && contains(operands, part);
         });
}

// Whether the instruction sets its last operand without reading it.
bool is_assignment(std::string_view mnemonic) {
  return is_one_of(mnemonic, {"movl", "movq", "movabsq", "movd", "leal", "leaq", "popq", "movzbl",
                              "movzwl", "movsbl", "movswl", "movsbq", "movswq", "movslq"});
}

// The bytes that a plain move stores, or 0 for any other instruction.
int bytes_stored(const AssemblyLine& line) {
  std::string_view mnemonic = line.mnemonic;
  if (!line.operands.ends_with(FRAME)) return 0;
  if (mnemonic.starts_with('v')) mnemonic.remove_prefix(1);
  if (mnemonic == "movb") return 1;
  if (mnemonic == "movw") return 2;
  if (is_one_of(mnemonic, {"movl", "movd", "movss"})) return 4;
  if (is_one_of(mnemonic, {"movq", "movsd"})) return 8;
  return is_one_of(mnemonic, {"movaps", "movups", "movdqa", "movdqu"}) ? 16 : 0;
}

// At least as many as the instruction reads.
int bytes_read(const AssemblyLine& line) {
  if (is_one_of(line.mnemonic, {"movb", "cmpb", "testb", "movzbl", "movsbl"})) return 1;
  if (is_one_of(line.mnemonic, {"movl", "movd", "movslq", "addl", "subl", "cmpl", "testl", "andl",
                                "orl", "xorl", "imull", "negl"})) {
    return 4;
  }
  if (is_one_of(line.mnemonic, {"movq", "addq", "subq", "cmpq", "imulq", "pushq"})) return 8;
  return line.mnemonic.starts_with('v') || line.mnemonic.starts_with('f') ? 128 : 16;
}

// Whether control can pass to the next line.
bool goes_on(const AssemblyLine& line) {
  if (line.mnemonic != "call") return line.mnemonic != "jmp";
  return !is_one_of(line.operands, {"exit@PLT", "abort@PLT", "__assert_fail@PLT", "__cxa_throw@PLT",
                                    "_Unwind_Resume@PLT"});
}

// The N of an operand N(%rbp), if it is a plain number.
std::optional<int> frame_offset(std::string_view operands) {
  const std::string_view before = operands.substr(0, operands.find(FRAME));
  const std::string_view number = before.substr(before.find_last_of(" *") + 1);
  int offset = 0;
  const char* const end = number.data() + number.size();
  if (std::from_chars(number.data(), end, offset).ptr != end) return std::nullopt;
  return offset;
}

}  // namespace

TakenLabels::TakenLabels(std::span<const AssemblyLine> file) {
  for (const AssemblyLine& line : file) {
    if (line.mnemonic.starts_with('j') && !line.operands.starts_with('*')) continue;
    const std::string_view text = line.operands;
    for (std::size_t at = text.find(".L"); at != text.npos; at = text.find(".L", at + 1)) {
      const std::string_view label =
          text.substr(at, text.find_first_not_of("0123456789", at + 2) - at);
      by_jump.insert(label);
      if (line.mnemonic != ".long" || contains(text, "-.LFB")) by_call.insert(label);
    }
  }
}

Liveness::Liveness(std::span<const AssemblyLine> function, const TakenLabels& taken)
    : function_(function), live_before_(function.size() + 1) {
  find_places();
  std::vector<Effect> effects;
  for (const AssemblyLine& line : function) effects.push_back(effect_of(line));

  for (bool changed = true; changed;) {
    changed = false;
    for (std::size_t line = function.size(); line-- > 0;) {
      const Places live =
          (live_after(line, taken) & ~effects[line].overwrites) | effects[line].reads;
      changed = changed || live != live_before_[line];
      live_before_[line] = live;
    }
  }
}

void Liveness::find_places() {
  bool in_prologue = true;
  bool has_frame = false;
  bool spills_in_frame = true;
  for (std::size_t at = 0; at < function_.size(); ++at) {
    const AssemblyLine& line = function_[at];
    if (!line.label.empty()) labels_[line.label] = at;
    if (line.mnemonic == "call" || line.mnemonic.starts_with('j')) in_prologue = false;
    if (in_prologue && line.mnemonic == "movq" && line.operands == "%rsp, %rbp") has_frame = true;
    // The unwinding tables name each saved register by its DWARF number.
    if (in_prologue && line.mnemonic == ".cfi_offset") {
      constexpr std::array<std::string_view, 5> NUMBERS = {"3,", "12,", "13,", "14,", "15,"};
      for (std::size_t i = 0; i < NUMBERS.size(); ++i) {
        if (line.operands.starts_with(NUMBERS[i])) owned_.set(i);
      }
    }
    if (!line.is_instruction() || !contains(line.comment, SPILL_MARK)) continue;
    const std::optional<int> offset = frame_offset(line.operands);
    spills_in_frame = spills_in_frame && contains(line.operands, FRAME) && offset;
    for (int i = 0; spills_in_frame && i < bytes_stored(line); ++i) {
      const std::size_t place = REGISTERS.size() + spilled_bytes_.size();
      if (place < owned_.size()) spilled_bytes_.emplace(offset.value_or(0) + i, place);
    }
  }
  if (!has_frame || !spills_in_frame) spilled_bytes_.clear();
  for (const auto& [offset, place] : spilled_bytes_) owned_.set(place);
}

Liveness::Places Liveness::slot(int offset, int size) const {
  Places places;
  const auto end = spilled_bytes_.lower_bound(offset + size);
  for (auto byte = spilled_bytes_.lower_bound(offset); byte != end; ++byte)
    places.set(byte->second);
  return places;
}

Liveness::Effect Liveness::effect_of(const AssemblyLine& line) const {
  Effect effect;
  if (!line.is_instruction()) return effect;
  const std::size_t last_begins = line.operands.rfind(' ') + 1;
  const std::string_view sources = line.operands.substr(0, last_begins);
  const std::string_view last = line.operands.substr(last_begins);
  const bool clears = line.mnemonic == "xorl" && sources == fmt::format("{}, ", last);
  for (std::size_t i = 0; i < REGISTERS.size(); ++i) {
    const Register& reg = REGISTERS[i];
    effect.overwrites[i] =
        (clears || is_assignment(line.mnemonic)) && (last == reg.whole || last == reg.low);
    effect.reads[i] = !clears && mentions(effect.overwrites[i] ? sources : line.operands, reg);
  }
  if (line.mnemonic.starts_with("cmpxchg")) effect.reads.set(0);  // The wide forms imply rbx.

  if (contains(line.operands, FRAME) && !line.mnemonic.starts_with("lea")) {
    const std::optional<int> offset = frame_offset(line.operands);
    if (!offset) {
      effect.reads.set();
    } else if (const int stored = bytes_stored(line)) {
      effect.overwrites |= slot(*offset, stored);
    } else {
      effect.reads |= slot(*offset, bytes_read(line));
    }
  }
  return effect;
}

Liveness::Places Liveness::live_after(std::size_t at, const TakenLabels& taken) const {
  const AssemblyLine& line = function_[at];
  if (line.mnemonic == "ret") return ALL_REGISTERS;
  Places live = goes_on(line) ? live_before_[at + 1] : Places{};
  const auto may_reach = [&](const std::set<std::string_view>& labels) {
    for (const auto& [label, target] : labels_) {
      if (labels.contains(label)) live |= live_before_[target];
    }
  };
  if (line.mnemonic == "call") {
    may_reach(taken.by_call);
  } else if (line.mnemonic.starts_with('j') || line.mnemonic.starts_with("loop")) {
    if (const auto target = labels_.find(line.operands); target != labels_.end()) {
      return live | live_before_[target->second];
    }
    if (line.operands.starts_with(".L")) return live.set();
    live |= ALL_REGISTERS;  // It may be a tail call.
    if (line.operands.starts_with('*')) may_reach(taken.by_jump);
  }
  return live;
}

std::string Liveness::erase_dead(std::size_t line) const {
  Places dead = owned_ & ~live_before_[line];
  std::string code;
  for (std::size_t i = 0; i < REGISTERS.size(); ++i) {
    if (dead[i]) code += fmt::format("\txorl\t{0}, {0}\n", REGISTERS[i].low);
  }
  for (const auto& [offset, place] : spilled_bytes_) {
    for (const auto& [size, suffix] : {std::pair{8U, 'q'}, {4U, 'l'}, {1U, 'b'}}) {
      const Places bytes = slot(offset, static_cast<int>(size));
      if ((bytes & dead).count() != size) continue;
      code += fmt::format("\tmov{}\t$0, {}{}\n", suffix, offset, FRAME);
      dead &= ~bytes;
    }
  }
  return code;
}

}  // namespace kinghunt
