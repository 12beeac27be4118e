// One decoded instruction, and the rules that say which bytes it uses and which it defines.
// These rules are the core that a program's proof trusts; a test holds them against the processor.
#pragma once

#include <Zydis/Zydis.h>

#include <initializer_list>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "verifier/players/program/x86/context.hpp"

namespace kinghunt::x86 {

// The carry, parity, adjust, zero, sign and overflow flags.
inline constexpr std::uint32_t STATUS_FLAGS = 0x8D5;

// Nothing unless it is a general or vector register.
std::optional<Place> place_of(ZydisRegister name);

class Instruction : public ZydisDecodedInstruction {
 public:
  enum class Role {
    COMPUTES,     // Its results depend in any way on all that it reads.
    MOVES_BYTES,  // Each byte of its result is zero or a copy, so it can be run on the marks too.
    DOES_NOTHING,
    PUSHES,
    POPS,
    LEAVES,
    BRANCHES,
    JUMPS,
    CALLS,
    RETURNS,
    REPEATS,       // MOVS or STOS.
    INDEXES_BITS,  // BT and its kin, where a register counts the bits from an address.
    CALLS_KERNEL,
    ASKS_PROCESSOR,
    TRAPS,
    UNKNOWN
  };

  Instruction(std::string_view code, Address address);

  [[nodiscard]] Address next() const { return pc + length; }
  [[nodiscard]] bool is_any_of(std::initializer_list<ZydisMnemonic> mnemonics) const;
  [[nodiscard]] std::span<const ZydisDecodedOperand> all_operands() const {
    return {operands.data(), operand_count};
  }
  // Where a direct jump or call goes.
  [[nodiscard]] std::optional<Address> target() const;
  // The operand written in brackets, if there is one.
  [[nodiscard]] const ZydisDecodedOperand* memory() const;
  [[nodiscard]] std::optional<Place> place(const ZydisDecodedOperand& operand) const;

  // The registers that form the address in brackets. LEA's are among its inputs instead.
  [[nodiscard]] std::vector<Place> address_registers() const;
  // If none of these bytes is marked, then the outputs and the flags are defined.
  [[nodiscard]] std::vector<Place> inputs() const;
  [[nodiscard]] std::vector<Place> outputs() const;
  // If so, the outputs are defined only when it clears the zero flag.
  [[nodiscard]] bool keeps_destination_if_zero() const;
  [[nodiscard]] bool writes_memory() const;
  [[nodiscard]] bool writes_stack_pointer() const;

  [[nodiscard]] std::uint32_t flags_read() const;
  [[nodiscard]] std::uint32_t flags_touched() const;
  [[nodiscard]] std::uint32_t flags_replaced() const;  // Whatever the operands hold.

  // Such as CVTSI2SD: the result takes the place of the lowest number in a vector, unread.
  [[nodiscard]] bool replaces_low_lane() const;
  [[nodiscard]] bool is_avx() const;
  [[nodiscard]] bool is_x87() const;

  Address pc;
  std::array<ZydisDecodedOperand, ZYDIS_MAX_OPERAND_COUNT> operands{};
  Role role = Role::TRAPS;

 private:
  [[nodiscard]] Role classify() const;
  [[nodiscard]] bool is_known() const;
  [[nodiscard]] bool moves_bytes() const;
  [[nodiscard]] bool is_constant() const;
};

}  // namespace kinghunt::x86
