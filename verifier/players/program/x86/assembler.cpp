#include "verifier/players/program/x86/assembler.hpp"

#include <algorithm>
#include <cstring>
#include <span>

#include "verifier/players/program/x86/refusal.hpp"

namespace kinghunt::x86 {

Operand reg(ZydisRegister name) { return {.type = ZYDIS_OPERAND_TYPE_REGISTER, .reg = {name}}; }

Operand general(int index, int size) {
  // AH to BH come between BL and SPL.
  const int first = size == 8   ? ZYDIS_REGISTER_RAX
                    : size == 4 ? ZYDIS_REGISTER_EAX
                    : size == 2 ? ZYDIS_REGISTER_AX
                                : ZYDIS_REGISTER_AL + (index < 4 ? 0 : 4);
  return reg(static_cast<ZydisRegister>(first + index));
}

Operand vector(int index, int size) {
  const int first = size == 32 ? ZYDIS_REGISTER_YMM0 : ZYDIS_REGISTER_XMM0;
  return reg(static_cast<ZydisRegister>(first + index));
}

Operand immediate(std::int64_t value) {
  return {.type = ZYDIS_OPERAND_TYPE_IMMEDIATE, .imm = {.s = value}};
}

Operand memory(std::int64_t displacement, int size, ZydisRegister base) {
  return shifted({.type = ZYDIS_OPERAND_TYPE_MEMORY, .mem = {.base = base}}, displacement, size);
}

Operand shifted(Operand place, std::int64_t offset, int size) {
  place.mem.displacement += offset;
  place.mem.size = static_cast<ZyanU16>(size);
  return place;
}

Operand confined(Operand place) {
  for (ZydisRegister* name : {&place.mem.base, &place.mem.index}) {
    if (*name != ZYDIS_REGISTER_NONE) *name = general(ZydisRegisterGetId(*name), 4).reg.value;
  }
  return place;
}

void Assembler::emit(ZydisMnemonic mnemonic, std::initializer_list<Operand> operands) {
  ZydisEncoderRequest request{.machine_mode = ZYDIS_MACHINE_MODE_LONG_64, .mnemonic = mnemonic};
  for (const Operand& operand : operands) request.operands[request.operand_count++] = operand;
  emit(request);
}

void Assembler::emit(ZydisEncoderRequest request) {
  request.prefixes &= ~ZYDIS_ATTRIB_HAS_SEGMENT;
  for (const Operand& operand : std::span(request.operands, request.operand_count)) {
    if (operand.type == ZYDIS_OPERAND_TYPE_MEMORY && request.mnemonic != ZYDIS_MNEMONIC_LEA)
      request.prefixes |= ZYDIS_ATTRIB_HAS_SEGMENT_GS;
  }
  char code[ZYDIS_MAX_INSTRUCTION_LENGTH];
  ZyanUSize length = sizeof code;
  if (!ZYAN_SUCCESS(ZydisEncoderEncodeInstruction(&request, code, &length))) {
    refuse(std::string("uses a form of the instruction ") +
           ZydisMnemonicGetString(request.mnemonic) + " that is not modelled");
  }
  copy({code, length});
}

void Assembler::copy(std::string_view code) {
  if (std::ssize(code) > end_ - next) refuse("runs too much code to translate");
  next = std::ranges::copy(code, next).out;
}

std::uint8_t* Assembler::jump(Condition condition, const std::uint8_t* target) {
  const char conditional[] = {0x0F, static_cast<char>(0x80 | condition), 0, 0, 0, 0};
  copy(condition == ALWAYS ? std::string_view("\xE9\0\0\0\0", 5)
                           : std::string_view(conditional, 6));
  if (target != nullptr) aim(next, target);
  return next;
}

void Assembler::aim(std::uint8_t* jump, const std::uint8_t* target) {
  const auto distance = static_cast<std::int32_t>(target - jump);
  std::memcpy(jump - sizeof distance, &distance, sizeof distance);
}

}  // namespace kinghunt::x86
