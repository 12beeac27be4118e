#include "verifier/players/program/x86/propagation.hpp"

#include <algorithm>
#include <cstring>

namespace kinghunt::x86 {
namespace {

using Marks = std::array<Mark, VECTOR_BYTES>;

// An input, widened with defined bytes.
struct Input {
  std::array<std::uint8_t, VECTOR_BYTES> values{};
  Marks marks{};
  std::size_t size = 0;
};

// The result has one of the marks that flow into it. Which one must not depend on their values.
Mark either(Mark first, Mark second) { return first != 0 ? first : second; }

bool is_defined(const Marks& marks) { return marks == Marks{}; }

// A defined byte that equals `absorbing` settles the result by itself.
Marks bitwise(std::span<const Input> inputs, std::optional<std::uint8_t> absorbing) {
  Marks result{};
  for (std::size_t i = 0; i < VECTOR_BYTES; ++i) {
    for (const Input& input : inputs) result[i] = either(result[i], input.marks[i]);
    for (const Input& input : inputs) {
      if (input.marks[i] == 0 && input.values[i] == absorbing) result[i] = 0;
    }
  }
  return result;
}

// Carries run upward, to the end of a lane.
Marks with_carries(std::span<const Input> inputs, std::size_t lane) {
  Marks result = bitwise(inputs, std::nullopt);
  for (std::size_t i = 0; i < VECTOR_BYTES; ++i) {
    if (i % lane != 0) result[i] = either(result[i], result[i - 1]);
  }
  return result;
}

// `left` is negative for a shift to the right. Beyond the top lie copies of `top`.
Marks shifted_marks(const Input& input, int left, Mark top) {
  const auto mark_of_bit = [&](int bit) {
    if (bit < 0) return Mark{0};
    return static_cast<std::size_t>(bit / 8) < input.size ? input.marks[size_t(bit / 8)] : top;
  };
  Marks result{};
  for (int i = 0; i < 8; ++i)
    result[size_t(i)] = either(mark_of_bit(8 * i - left), mark_of_bit(8 * i + 7 - left));
  return result;
}

std::optional<Marks> result_marks(const Instruction& instruction, std::span<const Input> inputs) {
  const Input& first = inputs.front();
  const Input& last = inputs.back();
  const int count = last.values[0] % (instruction.operand_width == 64 ? 64 : 32);
  const bool has_count = last.marks[0] == 0 && count != 0;
  const Mark sign = first.marks[first.size - 1];
  switch (instruction.mnemonic) {
    case ZYDIS_MNEMONIC_AND:
    case ZYDIS_MNEMONIC_TEST:
    case ZYDIS_MNEMONIC_PAND:
    case ZYDIS_MNEMONIC_ANDPS:
    case ZYDIS_MNEMONIC_ANDPD: return bitwise(inputs, 0);
    case ZYDIS_MNEMONIC_OR:
    case ZYDIS_MNEMONIC_POR: return bitwise(inputs, 0xFF);
    case ZYDIS_MNEMONIC_MOV:
    case ZYDIS_MNEMONIC_MOVZX:
    case ZYDIS_MNEMONIC_NOT:
    case ZYDIS_MNEMONIC_XOR:
    case ZYDIS_MNEMONIC_PXOR:
    case ZYDIS_MNEMONIC_XORPS:
    case ZYDIS_MNEMONIC_XORPD: return bitwise(inputs, std::nullopt);
    case ZYDIS_MNEMONIC_ADD:
    case ZYDIS_MNEMONIC_SUB:
    case ZYDIS_MNEMONIC_INC:
    case ZYDIS_MNEMONIC_DEC:
    case ZYDIS_MNEMONIC_NEG:
    case ZYDIS_MNEMONIC_LEA:
    case ZYDIS_MNEMONIC_PADDQ:
    case ZYDIS_MNEMONIC_PSUBQ:
    case ZYDIS_MNEMONIC_VPADDQ:
    case ZYDIS_MNEMONIC_VPSUBQ: return with_carries(inputs, 8);
    case ZYDIS_MNEMONIC_PADDD:
    case ZYDIS_MNEMONIC_PSUBD:
    case ZYDIS_MNEMONIC_VPADDD:
    case ZYDIS_MNEMONIC_VPSUBD: return with_carries(inputs, 4);
    case ZYDIS_MNEMONIC_IMUL:
      if (instruction.operand_count_visible == 1) return std::nullopt;
      return with_carries(inputs, 8);
    case ZYDIS_MNEMONIC_MOVSX:
    case ZYDIS_MNEMONIC_MOVSXD:
    case ZYDIS_MNEMONIC_CDQE: return shifted_marks(first, 0, sign);
    case ZYDIS_MNEMONIC_SHL:
      return has_count ? std::optional(shifted_marks(first, count, 0)) : std::nullopt;
    case ZYDIS_MNEMONIC_SHR:
      return has_count ? std::optional(shifted_marks(first, -count, 0)) : std::nullopt;
    case ZYDIS_MNEMONIC_SAR:
      return has_count ? std::optional(shifted_marks(first, -count, sign)) : std::nullopt;
    case ZYDIS_MNEMONIC_BSF:
    case ZYDIS_MNEMONIC_BSR:  // The destination is kept only if the source is zero.
      if (is_defined(last.marks) && last.values != Input{}.values) return Marks{};
      return std::nullopt;
    default: return std::nullopt;
  }
}

}  // namespace

bool propagate_marks(const Instruction& instruction, std::uint32_t live_flags_after,
                     const std::function<Bytes(Place)>& locate) {
  if (instruction.role != Instruction::Role::COMPUTES || instruction.writes_stack_pointer())
    return false;
  std::vector<Input> inputs;
  for (const Place place : instruction.inputs()) {
    const Bytes bytes = locate(place);
    Input& input = inputs.emplace_back(Input{.size = bytes.marks.size()});
    std::ranges::copy(bytes.values, input.values.begin());
    std::ranges::copy(bytes.marks, input.marks.begin());
  }
  for (const ZydisDecodedOperand& operand : instruction.all_operands()) {
    if (operand.type != ZYDIS_OPERAND_TYPE_IMMEDIATE) continue;
    std::memcpy(inputs.emplace_back(Input{.size = 8}).values.data(), &operand.imm.value, 8);
  }
  std::optional<Marks> result = inputs.empty() ? std::nullopt : result_marks(instruction, inputs);
  if (!result) return false;
  const Place destination = *instruction.place(instruction.operands[0]);
  std::fill(result->begin() + destination.size, result->end(), 0);

  // The flags of these follow from the result alone.
  const bool flags_are_defined =
      is_defined(*result) &&
      instruction.is_any_of({ZYDIS_MNEMONIC_AND, ZYDIS_MNEMONIC_TEST, ZYDIS_MNEMONIC_OR,
                             ZYDIS_MNEMONIC_BSF, ZYDIS_MNEMONIC_BSR});
  if ((instruction.flags_touched() & live_flags_after) != 0 && !flags_are_defined) return false;

  if (instruction.mnemonic == ZYDIS_MNEMONIC_TEST) return true;
  Place written = destination;
  if (written.kind == Place::GENERAL && written.size == 4) written.size = 8;
  if (instruction.is_avx()) written.size = VECTOR_BYTES;
  std::copy_n(result->begin(), written.size, locate(written).marks.begin());
  return true;
}

}  // namespace kinghunt::x86
