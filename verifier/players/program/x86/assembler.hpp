// Writes machine code. Every operand in memory is relative to GS.
#pragma once

#include <Zydis/Zydis.h>

#include <cstdint>
#include <initializer_list>
#include <string_view>

namespace kinghunt::x86 {

using Operand = ZydisEncoderOperand;

Operand reg(ZydisRegister name);
Operand general(int index, int size = 8);
Operand vector(int index, int size);
Operand immediate(std::int64_t value);
Operand memory(std::int64_t displacement, int size, ZydisRegister base = ZYDIS_REGISTER_NONE);
// Other bytes, `offset` further on.
Operand shifted(Operand place, std::int64_t offset, int size);
// The same place, with its address cut to 32 bits.
Operand confined(Operand place);

// As a conditional jump encodes them. Bit 0 negates.
enum Condition : std::uint8_t { BELOW = 2, EQUAL = 4, NOT_EQUAL = 5, ABOVE = 7, ALWAYS = 16 };

class Assembler {
 public:
  Assembler(std::uint8_t* begin, std::uint8_t* end) : next(begin), end_(end) {}

  void emit(ZydisMnemonic mnemonic, std::initializer_list<Operand> operands = {});
  void emit(ZydisEncoderRequest request);
  void copy(std::string_view code);

  // Returns the end of the jump, by which `aim` finds it.
  std::uint8_t* jump(Condition condition, const std::uint8_t* target = nullptr);
  static void aim(std::uint8_t* jump, const std::uint8_t* target);

  // Runs what `emit_code` emits, at most 127 bytes, unless RCX is zero. No flag changes.
  template <class EmitCode>
  void unless_rcx_is_zero(EmitCode emit_code) {
    copy({"\xE3\x00", 2});
    std::uint8_t* const skipped = next;
    emit_code();
    skipped[-1] = static_cast<std::uint8_t>(next - skipped);
  }

  std::uint8_t* next;

 private:
  std::uint8_t* end_;
};

}  // namespace kinghunt::x86
