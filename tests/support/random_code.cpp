#include "tests/support/random_code.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstring>
#include <map>

#include "verifier/players/program/x86/instruction.hpp"

namespace kinghunt::test {
namespace {

using x86::Address;
using x86::Instruction;
using Role = Instruction::Role;

constexpr Address OPERAND = BareProcessor::DATA + 96;
constexpr Address STACK_POINTER = BareProcessor::STACK + 192;
constexpr int TRIES_PER_SAMPLE = 200'000;

// FNINIT, FLD1, FLDPI and FLDL2T. Then FNSTSW and two FSTP to the first bytes of the data.
constexpr std::string_view BEFORE_X87 = "\xDB\xE3\xD9\xE8\xD9\xEB\xD9\xE9";
constexpr std::string_view AFTER_X87(
    "\xDD\x3C\x25\0\0\0\x20\xDB\x3C\x25\x10\0\0\x20\xDB\x3C\x25\x20\0\0\x20", 21);
// JO, JC, JZ, JS and JP to the next instruction.
constexpr std::string_view READ_FLAGS("\x70\0\x72\0\x74\0\x78\0\x7A\0", 10);
constexpr std::uint32_t FLAGS_READ = x86::STATUS_FLAGS & ~ZYDIS_CPUFLAG_AF;

// Random bytes, after prefixes that make each table of opcodes likely.
std::string random_encoding(Dice& dice) {
  const auto byte = [&] { return static_cast<char>(dice()); };
  std::string code;
  if (dice() % 3 == 0) {
    const char no_third_operand = dice() % 2 == 0 ? 0x78 : 0;
    code = {'\xC4', static_cast<char>((byte() & 0xE0) | char(1 + dice() % 3)),
            static_cast<char>(byte() | no_third_operand)};
  } else {
    code = std::array{"", "", "", "\x66", "\x66", "\xF2", "\xF3", "\x67", "\xF0"}[dice() % 9];
    if (dice() % 2 == 0) code += static_cast<char>(0x40 | (byte() & 15));
    code += std::array{"", "", "\x0F", "\x0F", "\x0F\x38", "\x0F\x3A"}[dice() % 6];
  }
  code += byte();
  const char operands = byte();
  const char one_register_twice = static_cast<char>(0xC0 | (operands & 7) * 9);
  const char near_stack = static_cast<char>(0x44 | (operands & 0x38));
  const auto style = dice() % 8;
  code += style == 0 ? one_register_twice : style == 1 ? near_stack : operands;
  if (style == 1) code += '\x24';
  while (code.size() < ZYDIS_MAX_INSTRUCTION_LENGTH) code += dice() % 8 == 0 ? '\0' : byte();
  return code;
}

bool is_testable(const Instruction& instruction) {
  // These would reach the test's own thread-local variables and floating-point modes.
  if ((instruction.attributes & ZYDIS_ATTRIB_HAS_SEGMENT_FS) != 0 ||
      instruction.is_any_of({ZYDIS_MNEMONIC_LDMXCSR, ZYDIS_MNEMONIC_VLDMXCSR,
                             ZYDIS_MNEMONIC_STMXCSR, ZYDIS_MNEMONIC_VSTMXCSR})) {
    return false;
  }
  // The maths library uses these in pairs. Alone, one shows the address of the translation, and the
  // other can bring back numbers that have left the x87 stack.
  if (instruction.is_any_of({ZYDIS_MNEMONIC_FNSTENV, ZYDIS_MNEMONIC_FLDENV})) return false;
  const ZydisDecodedOperand* operand = instruction.memory();
  if (operand != nullptr && instruction.mnemonic != ZYDIS_MNEMONIC_LEA &&
      operand->mem.base != ZYDIS_REGISTER_NONE && operand->mem.base == operand->mem.index) {
    return false;
  }
  if (instruction.role == Role::INDEXES_BITS) {
    const int number = instruction.place(instruction.operands[1])->index;
    return number != x86::RSP &&
           !std::ranges::contains(instruction.address_registers(), number, &x86::Place::index);
  }
  return instruction.role <= Role::LEAVES || instruction.role == Role::REPEATS;
}

// What kind of instruction it is, whatever its registers and numbers.
std::vector<int> form_of(const Instruction& instruction) {
  std::vector<int> form{instruction.mnemonic, instruction.opcode};
  for (const ZydisDecodedOperand& operand : instruction.all_operands()) {
    const std::optional<x86::Place> place = instruction.place(operand);
    form.insert(form.end(), {operand.type, operand.size, place ? place->offset : -1,
                             place == instruction.place(instruction.operands[0])});
  }
  return form;
}

// Leaves it to random_state to aim the registers.
std::string with_safe_displacement(std::string code, Address address, Dice& dice) {
  const Instruction instruction(code, address);
  if (instruction.memory() == nullptr || instruction.mnemonic == ZYDIS_MNEMONIC_LEA) return code;
  const ZydisRegister base = instruction.memory()->mem.base;
  const Address displacement = base == ZYDIS_REGISTER_NONE  ? OPERAND
                               : base == ZYDIS_REGISTER_RIP ? OPERAND - instruction.next()
                               : base == ZYDIS_REGISTER_RSP ? dice() % 3 * 32
                                                            : dice() % 200 - 100;
  std::memcpy(&code[instruction.raw.disp.offset], &displacement, instruction.raw.disp.size / 8);
  return code;
}

// Whether it is safe whatever the registers other than RSP hold.
bool can_follow_any(const Instruction& instruction) {
  const ZydisDecodedOperand* operand = instruction.memory();
  if (instruction.role == Role::PUSHES || instruction.role == Role::POPS) return operand == nullptr;
  return instruction.role <= Role::MOVES_BYTES && !instruction.writes_stack_pointer() &&
         !instruction.is_x87() &&
         (operand == nullptr ||
          (operand->mem.base == ZYDIS_REGISTER_RSP && operand->mem.index == ZYDIS_REGISTER_NONE));
}

std::vector<Instruction> instructions_of(const CodeSample& sample) {
  std::vector<Instruction> all;
  for (std::size_t done = 0; done < sample.code.size(); done += all.back().length)
    all.emplace_back(std::string_view(sample.code).substr(done), sample.address + done);
  return all;
}

// Nothing if one of the instructions would read an undefined flag.
std::optional<CodeSample> join(std::span<const std::string> parts, Address address, Dice& dice) {
  CodeSample sample{"", address, x86::STATUS_FLAGS};
  for (const std::string& part : parts) {
    const Instruction instruction(part, 0);
    if ((instruction.flags_read() & ~sample.sure_flags) != 0) return std::nullopt;
    sample.sure_flags |= instruction.flags_replaced();
    sample.sure_flags &= ~instruction.cpu_flags->undefined;
    if (instruction.is_x87()) sample.code += BEFORE_X87;
    sample.code += with_safe_displacement(part, address + sample.code.size(), dice);
    if (instruction.is_x87()) sample.code += AFTER_X87;
  }
  const bool reads_flags = dice() % 2 == 0;
  if (reads_flags) sample.code += READ_FLAGS;
  sample.sure_flags &= reads_flags ? FLAGS_READ : 0;
  return sample;
}

void aim_registers(const Instruction& instruction, x86::Registers& registers, Dice& dice) {
  auto& general = registers.general;
  if (instruction.role == Role::LEAVES) general[x86::RBP] = STACK_POINTER + 64;
  if (instruction.role == Role::INDEXES_BITS)
    general[size_t(instruction.place(instruction.operands[1])->index)] = dice() % 512 - 256;
  if (instruction.role == Role::REPEATS) {
    general[x86::RSI] = OPERAND + dice() % 32;
    general[x86::RDI] = OPERAND + dice() % 32;
    general[x86::RCX] = dice() % 8;
  }
  if (instruction.memory() == nullptr || instruction.mnemonic == ZYDIS_MNEMONIC_LEA) return;
  const auto& address = instruction.memory()->mem;
  auto offset = static_cast<Address>(address.disp.value);
  if (const std::optional<x86::Place> index = x86::place_of(address.index))
    offset += address.scale * (general[size_t(index->index)] = dice() % 2 * 16 / address.scale);
  const std::optional<x86::Place> base = x86::place_of(address.base);
  if (base && base->index != x86::RSP) general[size_t(base->index)] = OPERAND - offset;
}

}  // namespace

std::vector<CodeSample> random_code(int per_form, std::size_t gap, Dice& dice) {
  std::vector<CodeSample> samples;
  Address next = BareProcessor::CODE;
  const auto add = [&](std::span<const std::string> parts) {
    if (std::optional<CodeSample> sample = join(parts, next, dice))
      next += samples.emplace_back(std::move(*sample)).code.size() + gap;
  };
  std::map<std::vector<int>, int> counts;
  std::vector<std::string> pool;  // Common instructions are common here.
  for (int tries = 0; tries < per_form * TRIES_PER_SAMPLE; ++tries) {
    std::string code = random_encoding(dice);
    const Instruction instruction(code, 0);
    if (!is_testable(instruction)) continue;
    code.resize(instruction.length);
    if (counts[form_of(instruction)]++ < per_form) add({&code, 1});
    if (can_follow_any(instruction)) pool.push_back(code);
  }
  for (std::size_t left = samples.size(); left > 0; --left) {
    std::vector<std::string> parts(2 + dice() % 5);
    for (std::string& part : parts) part = pool[dice() % pool.size()];
    add(parts);
  }
  return samples;
}

void fill_randomly(std::span<std::uint8_t> bytes, Dice& dice) {
  const std::uint64_t plain_share = std::array{0U, 8U, 14U, 16U}[dice() % 4];
  const std::uint8_t plain = dice() % 4 == 0 ? 0xFF : 0;
  for (std::uint8_t& byte : bytes) {
    const std::uint64_t roll = dice();
    byte = roll % 16 < plain_share ? plain : static_cast<std::uint8_t>(roll >> 8);
  }
}

ProcessorState random_state(const CodeSample& sample, Dice& dice) {
  ProcessorState state{.flags = dice() & x86::STATUS_FLAGS};
  fill_randomly({reinterpret_cast<std::uint8_t*>(&state.bytes), sizeof state.bytes}, dice);
  state.bytes.registers.general[x86::RSP] = STACK_POINTER;
  for (const Instruction& instruction : instructions_of(sample))
    aim_registers(instruction, state.bytes.registers, dice);
  return state;
}

std::string disassemble(const CodeSample& sample) {
  ZydisFormatter formatter;
  ZydisFormatterInit(&formatter, ZYDIS_FORMATTER_STYLE_INTEL);
  std::vector<std::string> lines;
  for (const Instruction& instruction : instructions_of(sample)) {
    std::array<char, 100> text{};
    ZydisFormatterFormatInstruction(&formatter, &instruction, instruction.operands.data(),
                                    instruction.operand_count_visible, text.data(), text.size(),
                                    instruction.pc, nullptr);
    if (instruction.role != Role::BRANCHES) lines.emplace_back(text.data());
  }
  return fmt::format("{}", fmt::join(lines, "; "));
}

}  // namespace kinghunt::test
