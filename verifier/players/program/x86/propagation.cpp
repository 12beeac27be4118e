#include "verifier/players/program/x86/propagation.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include "verifier/players/program/x86/unset_bits.hpp"

namespace kinghunt::x86 {
namespace {

using Marks = std::array<Mark, VECTOR_BYTES>;

std::uint64_t first_word(const std::array<std::uint8_t, VECTOR_BYTES>& bytes) {
  std::uint64_t word = 0;
  std::memcpy(&word, bytes.data(), sizeof word);
  return word;
}

// An input, widened with defined bytes. In `marks` a partly unset byte counts as unset.
struct Input {
  std::array<std::uint8_t, VECTOR_BYTES> values{};
  Marks marks{};
  std::size_t size = 0;
  std::uint64_t unknown = 0;  // Bit by bit, for the first eight bytes.

  [[nodiscard]] std::uint64_t word() const { return first_word(values); }
};

// The result has one of the marks that flow into it. A label goes before other marks, as its byte
// may yet settle the result. The choice between two labels must not depend on their values.
Mark either(Mark first, Mark second) {
  return first == 0 || (!is_label(first) && is_label(second)) ? second : first;
}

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

// AVX's scalar arithmetic copies the other lanes from its first input.
std::optional<Marks> with_low_lane(const Instruction& instruction, std::span<const Input> inputs,
                                   std::size_t lane) {
  Marks result = inputs[0].marks;
  std::fill_n(result.begin(), lane, 0);
  const bool uses_marks = !is_defined(inputs[1].marks) ||
                          (result != inputs[0].marks && !instruction.replaces_low_lane());
  return uses_marks ? std::nullopt : std::optional(result);
}

int shift_count(const Instruction& instruction, const Input& count) {
  return count.values[0] % (instruction.operand_width == 64 ? 64 : 32);
}

std::optional<Marks> result_marks(const Instruction& instruction, std::span<const Input> inputs) {
  const Input& first = inputs.front();
  const Input& last = inputs.back();
  const int count = shift_count(instruction, last);
  const bool has_count = last.marks[0] == 0;
  const Mark sign = first.marks[first.size - 1];
  switch (instruction.mnemonic) {
    case ZYDIS_MNEMONIC_AND:
    case ZYDIS_MNEMONIC_TEST:
    case ZYDIS_MNEMONIC_PAND:
    case ZYDIS_MNEMONIC_VPAND:
    case ZYDIS_MNEMONIC_VANDPS:
    case ZYDIS_MNEMONIC_VANDPD:
    case ZYDIS_MNEMONIC_ANDPS:
    case ZYDIS_MNEMONIC_ANDPD: return bitwise(inputs, 0);
    case ZYDIS_MNEMONIC_OR:
    case ZYDIS_MNEMONIC_VPOR:
    case ZYDIS_MNEMONIC_POR: return bitwise(inputs, 0xFF);
    case ZYDIS_MNEMONIC_MOV:
    case ZYDIS_MNEMONIC_MOVZX:
    case ZYDIS_MNEMONIC_NOT:
    case ZYDIS_MNEMONIC_XOR:
    case ZYDIS_MNEMONIC_ANDN:
    case ZYDIS_MNEMONIC_PXOR:
    case ZYDIS_MNEMONIC_VPXOR:
    case ZYDIS_MNEMONIC_VXORPS:
    case ZYDIS_MNEMONIC_VXORPD:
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
    case ZYDIS_MNEMONIC_MUL:
    case ZYDIS_MNEMONIC_IMUL: return with_carries(inputs, 8);
    case ZYDIS_MNEMONIC_MOVSX:
    case ZYDIS_MNEMONIC_MOVSXD:
    case ZYDIS_MNEMONIC_CDQE: return shifted_marks(first, 0, sign);
    case ZYDIS_MNEMONIC_SHL:
    case ZYDIS_MNEMONIC_SHLX:
      return has_count ? std::optional(shifted_marks(first, count, 0)) : std::nullopt;
    case ZYDIS_MNEMONIC_SHR:
    case ZYDIS_MNEMONIC_SHRX:
      return has_count ? std::optional(shifted_marks(first, -count, 0)) : std::nullopt;
    case ZYDIS_MNEMONIC_SAR:
    case ZYDIS_MNEMONIC_SARX:
      return has_count ? std::optional(shifted_marks(first, -count, sign)) : std::nullopt;
    case ZYDIS_MNEMONIC_VADDSD:
    case ZYDIS_MNEMONIC_VSUBSD:
    case ZYDIS_MNEMONIC_VMULSD:
    case ZYDIS_MNEMONIC_VDIVSD:
    case ZYDIS_MNEMONIC_VMINSD:
    case ZYDIS_MNEMONIC_VMAXSD:
    case ZYDIS_MNEMONIC_VSQRTSD:
    case ZYDIS_MNEMONIC_VROUNDSD:
    case ZYDIS_MNEMONIC_VCVTSI2SD:
    case ZYDIS_MNEMONIC_VCVTSS2SD: return with_low_lane(instruction, inputs, 8);
    case ZYDIS_MNEMONIC_VADDSS:
    case ZYDIS_MNEMONIC_VSUBSS:
    case ZYDIS_MNEMONIC_VMULSS:
    case ZYDIS_MNEMONIC_VDIVSS:
    case ZYDIS_MNEMONIC_VMINSS:
    case ZYDIS_MNEMONIC_VMAXSS:
    case ZYDIS_MNEMONIC_VSQRTSS:
    case ZYDIS_MNEMONIC_VROUNDSS:
    case ZYDIS_MNEMONIC_VCVTSI2SS:
    case ZYDIS_MNEMONIC_VCVTSD2SS: return with_low_lane(instruction, inputs, 4);
    case ZYDIS_MNEMONIC_BT:
    case ZYDIS_MNEMONIC_BTR:
    case ZYDIS_MNEMONIC_BTS: return last.marks[0] == 0 ? std::optional(first.marks) : std::nullopt;
    default: return std::nullopt;
  }
}

std::uint64_t chosen_bit(const Instruction& instruction, const Input& number) {
  return std::uint64_t{1} << number.values[0] % instruction.operand_width;
}

// Which bits of an integer result may be unknown, given that result_marks has an answer.
std::uint64_t unknown_result_bits(const Instruction& instruction, std::span<const Input> inputs) {
  const Input& a = inputs.front();
  const Input& b = inputs.back();
  const int count = shift_count(instruction, b);
  const int spare = 64 - instruction.operand_width;
  switch (instruction.mnemonic) {
    case ZYDIS_MNEMONIC_AND:
    case ZYDIS_MNEMONIC_TEST:
      return (a.unknown | b.unknown) & (a.unknown | a.word()) & (b.unknown | b.word());
    case ZYDIS_MNEMONIC_ANDN:
      return (a.unknown | b.unknown) & (a.unknown | ~a.word()) & (b.unknown | b.word());
    case ZYDIS_MNEMONIC_OR:
      return (a.unknown | b.unknown) & (a.unknown | ~a.word()) & (b.unknown | ~b.word());
    case ZYDIS_MNEMONIC_MOV:
    case ZYDIS_MNEMONIC_MOVZX:
    case ZYDIS_MNEMONIC_NOT:
    case ZYDIS_MNEMONIC_XOR: return a.unknown | b.unknown;
    case ZYDIS_MNEMONIC_SHLX:
    case ZYDIS_MNEMONIC_SHL: return a.unknown << count;
    case ZYDIS_MNEMONIC_SHRX:
    case ZYDIS_MNEMONIC_SHR: return a.unknown >> count;
    case ZYDIS_MNEMONIC_SAR:
    case ZYDIS_MNEMONIC_SARX:
      return static_cast<std::uint64_t>(static_cast<std::int64_t>(a.unknown << spare) >> spare >>
                                        count);
    case ZYDIS_MNEMONIC_BTR:
    case ZYDIS_MNEMONIC_BTS: return a.unknown & ~chosen_bit(instruction, b);
    default: return ~std::uint64_t{0};
  }
}

void narrow_to_bits(Marks& result, std::uint64_t unknown) {
  for (Mark& mark : std::span(result).first(sizeof unknown)) {
    const auto bits = static_cast<std::uint8_t>(std::exchange(unknown, unknown >> 8));
    if (bits == 0 || mark == UNSET) mark = mark_for_unset(bits);
  }
}

bool has_defined_flags(const Instruction& instruction, std::span<const Input> inputs,
                       const Marks& result) {
  if (instruction.meta.category == ZYDIS_CATEGORY_BITBYTE)
    return (inputs.front().unknown & chosen_bit(instruction, inputs.back())) == 0;
  // The flags of these follow from the result alone.
  return is_defined(result) && instruction.is_any_of({ZYDIS_MNEMONIC_AND, ZYDIS_MNEMONIC_ANDN,
                                                      ZYDIS_MNEMONIC_TEST, ZYDIS_MNEMONIC_OR});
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
    input.unknown = unknown_bits_of_word(first_word(input.marks));
    std::ranges::replace_if(input.marks, is_partly_unset, UNSET);
  }
  for (const ZydisDecodedOperand& operand : instruction.all_operands()) {
    if (operand.type != ZYDIS_OPERAND_TYPE_IMMEDIATE) continue;
    std::memcpy(inputs.emplace_back(Input{.size = 8}).values.data(), &operand.imm.value, 8);
  }
  std::optional<Marks> result = inputs.empty() ? std::nullopt : result_marks(instruction, inputs);
  if (!result) return false;
  const Place first = *instruction.place(instruction.operands[0]);
  if (instruction.operand_count_visible == 1 &&
      instruction.is_any_of({ZYDIS_MNEMONIC_MUL, ZYDIS_MNEMONIC_IMUL})) {
    // Compilers divide by a constant this way. The product is twice as wide as its factors.
    std::fill_n(result->begin(), 8, (*result)[7]);
  } else {
    std::fill(result->begin() + first.size, result->end(), 0);
    if (first.kind != Place::VECTOR)
      narrow_to_bits(*result, unknown_result_bits(instruction, inputs));
  }
  if ((instruction.flags_touched() & live_flags_after) != 0 &&
      !has_defined_flags(instruction, inputs, *result)) {
    return false;
  }

  std::vector<Place> outputs = instruction.outputs();
  // The decoder calls a shift's write conditional, as the count may be zero.
  if (outputs.empty() && instruction.meta.category == ZYDIS_CATEGORY_SHIFT) {
    outputs = {first};
    if (first.kind == Place::GENERAL && first.size == 4) outputs[0].size = 8;
  }
  for (const Place output : outputs)
    std::copy_n(result->begin(), output.size, locate(output).marks.begin());
  return true;
}

}  // namespace kinghunt::x86
