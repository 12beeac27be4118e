#include "verifier/players/program/x86/instruction.hpp"

#include <algorithm>

#include "verifier/players/program/x86/host.hpp"

#define OP(name) ZYDIS_MNEMONIC_##name
#define WITH_AVX(name) ZYDIS_MNEMONIC_##name, ZYDIS_MNEMONIC_V##name

namespace kinghunt::x86 {
namespace {

template <class T>
bool is_among(T value, std::initializer_list<T> values) {
  return std::ranges::contains(values, value);
}

bool is_register(const ZydisDecodedOperand& operand) {
  return operand.type == ZYDIS_OPERAND_TYPE_REGISTER;
}

bool is_high_byte(ZydisRegister name) {
  return ZYDIS_REGISTER_AH <= name && name <= ZYDIS_REGISTER_BH;
}

// The flags, the x87 stack and the floating-point modes hold no marks: what goes in is used.
bool is_modelled(const ZydisDecodedOperand& operand) {
  if (operand.type == ZYDIS_OPERAND_TYPE_MEMORY) {
    if (operand.mem.base == ZYDIS_REGISTER_EIP) return false;
    return operand.mem.type == ZYDIS_MEMOP_TYPE_AGEN ||
           (operand.mem.type == ZYDIS_MEMOP_TYPE_MEM && operand.mem.segment != ZYDIS_REGISTER_GS &&
            operand.size >= 8 && operand.size <= 8 * VECTOR_BYTES);
  }
  if (!is_register(operand)) return operand.type == ZYDIS_OPERAND_TYPE_IMMEDIATE;
  const ZydisRegister name = operand.reg.value;
  return place_of(name) ||
         is_among(ZydisRegisterGetClass(name),
                  {ZYDIS_REGCLASS_X87, ZYDIS_REGCLASS_FLAGS, ZYDIS_REGCLASS_IP}) ||
         is_among(name, {ZYDIS_REGISTER_MXCSR, ZYDIS_REGISTER_X87CONTROL, ZYDIS_REGISTER_X87STATUS,
                         ZYDIS_REGISTER_X87TAG});
}

}  // namespace

std::optional<Place> place_of(ZydisRegister name) {
  const int size = ZydisRegisterGetWidth(ZYDIS_MACHINE_MODE_LONG_64, name) / 8;
  const ZydisRegister whole = ZydisRegisterGetLargestEnclosing(ZYDIS_MACHINE_MODE_LONG_64, name);
  if (ZYDIS_REGISTER_RAX <= whole && whole <= ZYDIS_REGISTER_R15)
    return Place{Place::GENERAL, whole - ZYDIS_REGISTER_RAX, is_high_byte(name) ? 1 : 0, size};
  if (ZYDIS_REGISTER_ZMM0 <= whole && whole <= ZYDIS_REGISTER_ZMM15 && name != whole)
    return Place{Place::VECTOR, whole - ZYDIS_REGISTER_ZMM0, 0, size};
  return std::nullopt;
}

Instruction::Instruction(std::string_view code, Address address)
    : ZydisDecodedInstruction{}, pc(address) {
  ZydisDecoder decoder;
  ZydisDecoderInit(&decoder, ZYDIS_MACHINE_MODE_LONG_64, ZYDIS_STACK_WIDTH_64);
  if (ZYAN_SUCCESS(
          ZydisDecoderDecodeFull(&decoder, code.data(), code.size(), this, operands.data()))) {
    role = classify();
  } else {
    static_cast<ZydisDecodedInstruction&>(*this) = {};
  }
}

bool Instruction::is_any_of(std::initializer_list<ZydisMnemonic> mnemonics) const {
  return is_among(mnemonic, mnemonics);
}

Instruction::Role Instruction::classify() const {
  // Processors differ on these encodings.
  if ((mnemonic == OP(NOP) && opcode == 0x0D) || (mnemonic == OP(PAUSE) && raw.rex.B != 0))
    return Role::UNKNOWN;
  if ((attributes & (ZYDIS_ATTRIB_HAS_XACQUIRE | ZYDIS_ATTRIB_HAS_XRELEASE)) != 0)
    return Role::UNKNOWN;
  if (is_any_of({OP(NOP), OP(ENDBR64), OP(PAUSE), OP(PREFETCHT0), OP(PREFETCHT1), OP(PREFETCHT2),
                 OP(PREFETCHNTA), OP(PREFETCHW), OP(SFENCE), OP(LFENCE), OP(MFENCE)})) {
    return Role::DOES_NOTHING;
  }
  // Without shadow stacks, which the machine does not offer, this leaves its operand as it is.
  if (mnemonic == OP(RDSSPQ)) return Role::DOES_NOTHING;
  if (is_any_of({OP(UD0), OP(UD1), OP(UD2), OP(HLT), OP(INT3)})) return Role::TRAPS;
  if (mnemonic == OP(SYSCALL)) return Role::CALLS_KERNEL;
  if (mnemonic == OP(CPUID)) return Role::ASKS_PROCESSOR;
  if (!std::ranges::all_of(all_operands(), is_modelled)) return Role::UNKNOWN;
  const bool reaches_memory = memory() != nullptr && mnemonic != OP(LEA);
  if (address_width != 64 && (reaches_memory || meta.category == ZYDIS_CATEGORY_STRINGOP))
    return Role::UNKNOWN;

  const bool is_plain = operand_width == 64 && meta.branch_type != ZYDIS_BRANCH_TYPE_FAR &&
                        (attributes & ZYDIS_ATTRIB_HAS_OPERANDSIZE) == 0;
  const auto if_plain = [&](Role plain) { return is_plain ? plain : Role::UNKNOWN; };
  const bool names_stack_pointer =
      is_register(operands[0]) && operands[0].reg.value == ZYDIS_REGISTER_RSP;
  switch (mnemonic) {
    case OP(PUSH): return if_plain(Role::PUSHES);
    case OP(POP):
      return reaches_memory || names_stack_pointer ? Role::UNKNOWN : if_plain(Role::POPS);
    case OP(LEAVE): return if_plain(Role::LEAVES);
    case OP(JMP): return names_stack_pointer ? Role::UNKNOWN : if_plain(Role::JUMPS);
    case OP(CALL): return names_stack_pointer ? Role::UNKNOWN : if_plain(Role::CALLS);
    case OP(RET): return operand_count_visible == 0 ? if_plain(Role::RETURNS) : Role::UNKNOWN;
    default: break;
  }
  if (meta.category == ZYDIS_CATEGORY_COND_BR)
    return (opcode & 0xF0) == 0x70 || (opcode & 0xF0) == 0x80 ? if_plain(Role::BRANCHES)
                                                              : Role::UNKNOWN;
  if (meta.category == ZYDIS_CATEGORY_STRINGOP) {
    const bool is_simple = (attributes & (ZYDIS_ATTRIB_HAS_SEGMENT | ZYDIS_ATTRIB_HAS_REPNE)) == 0;
    return is_simple && is_among<int>(opcode & ~1, {0xA4, 0xAA}) ? Role::REPEATS : Role::UNKNOWN;
  }
  if (is_any_of({OP(BT), OP(BTS), OP(BTR), OP(BTC)}) && reaches_memory && is_register(operands[1]))
    return Role::INDEXES_BITS;
  if (!is_known()) return Role::UNKNOWN;
  return moves_bytes() ? Role::MOVES_BYTES : Role::COMPUTES;
}

// Whether the operands tell all that the instruction reads and writes.
bool Instruction::is_known() const {
  for (const ZydisDecodedOperand& operand : all_operands()) {
    if (operand.type == ZYDIS_OPERAND_TYPE_MEMORY && &operand != memory()) return false;
    if (is_register(operand) && operand.reg.value == ZYDIS_REGISTER_RIP) return false;
  }
  if (is_any_of({OP(STD), OP(XLAT), OP(ENTER), OP(VZEROALL), OP(VMASKMOVPS), OP(VMASKMOVPD),
                 OP(VPMASKMOVD), OP(VPMASKMOVQ), OP(EMMS)})) {
    return false;
  }
  switch (meta.isa_ext) {
    case ZYDIS_ISA_EXT_BASE:
    case ZYDIS_ISA_EXT_LONGMODE:
      return is_any_of({OP(LEA), OP(CLD), OP(CLC), OP(STC), OP(CMC), OP(LAHF), OP(SAHF)}) ||
             is_among(meta.category,
                      {ZYDIS_CATEGORY_BINARY, ZYDIS_CATEGORY_LOGICAL, ZYDIS_CATEGORY_DATAXFER,
                       ZYDIS_CATEGORY_SHIFT, ZYDIS_CATEGORY_ROTATE, ZYDIS_CATEGORY_BITBYTE,
                       ZYDIS_CATEGORY_CMOV, ZYDIS_CATEGORY_SETCC, ZYDIS_CATEGORY_CONVERT,
                       ZYDIS_CATEGORY_SEMAPHORE});
    case ZYDIS_ISA_EXT_X87:
    case ZYDIS_ISA_EXT_SSE:
    case ZYDIS_ISA_EXT_SSE2:
    case ZYDIS_ISA_EXT_SSE3:
    case ZYDIS_ISA_EXT_SSSE3:
    case ZYDIS_ISA_EXT_SSE4:
    case ZYDIS_ISA_EXT_MOVBE: return true;
    case ZYDIS_ISA_EXT_AVX: return KINGHUNT_HOST_HAS("avx");
    case ZYDIS_ISA_EXT_FMA: return KINGHUNT_HOST_HAS("fma");
    case ZYDIS_ISA_EXT_AVX2: return KINGHUNT_HOST_HAS("avx2");
    case ZYDIS_ISA_EXT_BMI1:
    case ZYDIS_ISA_EXT_BMI2:
    case ZYDIS_ISA_EXT_LZCNT: return true;
    default: return false;
  }
}

bool Instruction::moves_bytes() const {
  for (const ZydisDecodedOperand& operand : all_operands()) {
    if (is_register(operand) && is_high_byte(operand.reg.value)) return false;
  }
  if (writes_stack_pointer() || is_x87()) return false;
  if (mnemonic == OP(XCHG)) return memory() == nullptr && operand_count_visible == 2;
  if (mnemonic == OP(BSWAP)) return operand_width != 16;
  if (meta.category == ZYDIS_CATEGORY_CMOV) return true;
  if (is_any_of({WITH_AVX(PSRLDQ), WITH_AVX(PSLLDQ), WITH_AVX(PALIGNR)})) return true;
  if (is_any_of({OP(VPERMILPS), OP(VPERMILPD)}))
    return operands[2].type == ZYDIS_OPERAND_TYPE_IMMEDIATE;
  // clang-format off
  return is_any_of({
      OP(MOV), OP(MOVZX), WITH_AVX(MOVD), WITH_AVX(MOVQ), WITH_AVX(MOVSS), WITH_AVX(MOVSD),
      WITH_AVX(MOVAPS), WITH_AVX(MOVAPD), WITH_AVX(MOVUPS), WITH_AVX(MOVUPD), WITH_AVX(MOVDQA),
      WITH_AVX(MOVDQU), WITH_AVX(MOVNTDQ), WITH_AVX(MOVNTPS), OP(MOVNTI), WITH_AVX(LDDQU),
      WITH_AVX(MOVHPS), WITH_AVX(MOVHPD), WITH_AVX(MOVLPS), WITH_AVX(MOVLPD), WITH_AVX(MOVHLPS),
      WITH_AVX(MOVLHPS), WITH_AVX(MOVDDUP), WITH_AVX(MOVSHDUP), WITH_AVX(MOVSLDUP),
      WITH_AVX(PUNPCKLBW), WITH_AVX(PUNPCKLWD), WITH_AVX(PUNPCKLDQ), WITH_AVX(PUNPCKLQDQ),
      WITH_AVX(PUNPCKHBW), WITH_AVX(PUNPCKHWD), WITH_AVX(PUNPCKHDQ), WITH_AVX(PUNPCKHQDQ),
      WITH_AVX(UNPCKLPS), WITH_AVX(UNPCKLPD), WITH_AVX(UNPCKHPS), WITH_AVX(UNPCKHPD),
      WITH_AVX(PSHUFD), WITH_AVX(PSHUFLW), WITH_AVX(PSHUFHW), WITH_AVX(SHUFPS), WITH_AVX(SHUFPD),
      WITH_AVX(PINSRB), WITH_AVX(PINSRW), WITH_AVX(PINSRD), WITH_AVX(PINSRQ), WITH_AVX(INSERTPS),
      WITH_AVX(PEXTRB), WITH_AVX(PEXTRW), WITH_AVX(PEXTRD), WITH_AVX(PEXTRQ), WITH_AVX(EXTRACTPS),
      WITH_AVX(PBLENDW), WITH_AVX(BLENDPS), WITH_AVX(BLENDPD), OP(VPBLENDD),
      OP(VINSERTI128), OP(VINSERTF128), OP(VEXTRACTI128), OP(VEXTRACTF128), OP(VPERM2I128),
      OP(VPERM2F128), OP(VPERMQ), OP(VPERMPD), OP(VPBROADCASTB), OP(VPBROADCASTW),
      OP(VPBROADCASTD), OP(VPBROADCASTQ), OP(VBROADCASTSS), OP(VBROADCASTSD)});
  // clang-format on
}

// Such as XOR of a register with itself, whose result does not depend on the register.
bool Instruction::is_constant() const {
  if (!is_any_of({OP(XOR), OP(SUB), OP(SBB), WITH_AVX(PXOR), WITH_AVX(XORPS), WITH_AVX(XORPD),
                  WITH_AVX(PCMPEQB), WITH_AVX(PCMPEQW), WITH_AVX(PCMPEQD), WITH_AVX(PCMPEQQ)})) {
    return false;
  }
  const ZydisDecodedOperand* const pair = &operands[operand_count_visible - 2U];
  return is_register(pair[0]) && is_register(pair[1]) && pair[0].reg.value == pair[1].reg.value;
}

std::optional<Address> Instruction::target() const {
  if (operands[0].type != ZYDIS_OPERAND_TYPE_IMMEDIATE) return std::nullopt;
  return next() + operands[0].imm.value.u;
}

const ZydisDecodedOperand* Instruction::memory() const {
  for (const ZydisDecodedOperand& operand : all_operands().first(operand_count_visible)) {
    if (operand.type == ZYDIS_OPERAND_TYPE_MEMORY) return &operand;
  }
  return nullptr;
}

std::optional<Place> Instruction::place(const ZydisDecodedOperand& operand) const {
  if (is_register(operand)) return place_of(operand.reg.value);
  if (&operand != memory() || mnemonic == OP(LEA)) return std::nullopt;
  return Place{Place::MEMORY, 0, 0, operand.size / 8};
}

std::vector<Place> Instruction::address_registers() const {
  std::vector<Place> places;
  if (memory() == nullptr || mnemonic == OP(LEA)) return places;
  for (const ZydisRegister name : {memory()->mem.base, memory()->mem.index}) {
    if (const std::optional<Place> place = place_of(name)) places.push_back(*place);
  }
  return places;
}

std::vector<Place> Instruction::inputs() const {
  std::vector<Place> places;
  if (is_constant()) return places;
  if (mnemonic == OP(LEA)) {
    for (const ZydisRegister name : {memory()->mem.base, memory()->mem.index}) {
      if (std::optional<Place> place = place_of(name)) {
        place->size = std::min(place->size, operand_width / 8);
        places.push_back(*place);
      }
    }
  }
  for (const ZydisDecodedOperand& operand : all_operands()) {
    std::optional<Place> input = place(operand);
    if (!input || (operand.actions &
                   (ZYDIS_OPERAND_ACTION_MASK_READ | ZYDIS_OPERAND_ACTION_CONDWRITE)) == 0) {
      continue;
    }
    if (&operand == operands.data() && replaces_low_lane()) continue;
    // The decoder tells how much of a vector is read, but not which part. Only in scalar
    // arithmetic is that known to be the low end.
    if (input->kind == Place::VECTOR && role == Role::COMPUTES && operand.element_count == 1 &&
        (!is_avx() || &operand != &operands[1] || operand_count_visible == 2)) {
      input->size = operand.size / 8;
    }
    places.push_back(*input);
  }
  return places;
}

std::vector<Place> Instruction::outputs() const {
  std::vector<Place> places;
  if (mnemonic == OP(VZEROUPPER)) {
    for (int index = 0; index < int{REGISTERS}; ++index)
      places.push_back({Place::VECTOR, index, 16, 16});
  }
  for (const ZydisDecodedOperand& operand : all_operands()) {
    std::optional<Place> output = place(operand);
    if (!output || (operand.actions & ZYDIS_OPERAND_ACTION_WRITE) == 0) continue;
    if (output->kind == Place::GENERAL && output->size == 4) output->size = 8;
    if (output->kind == Place::VECTOR) output->size = is_avx() ? 32 : operand.size / 8;
    places.push_back(*output);
  }
  return places;
}

bool Instruction::keeps_destination_if_zero() const { return is_any_of({OP(BSF), OP(BSR)}); }

bool Instruction::writes_memory() const {
  return memory() != nullptr && (memory()->actions & ZYDIS_OPERAND_ACTION_MASK_WRITE) != 0;
}

bool Instruction::writes_stack_pointer() const {
  return std::ranges::any_of(all_operands(), [&](const ZydisDecodedOperand& operand) {
    const std::optional<Place> written = place(operand);
    return written && written->kind == Place::GENERAL && written->index == RSP &&
           (operand.actions & ZYDIS_OPERAND_ACTION_MASK_WRITE) != 0;
  });
}

std::uint32_t Instruction::flags_read() const {
  return role == Role::CALLS_KERNEL || cpu_flags == nullptr ? 0 : cpu_flags->tested & STATUS_FLAGS;
}

std::uint32_t Instruction::flags_touched() const {
  if (role == Role::CALLS_KERNEL || cpu_flags == nullptr) return 0;
  return (cpu_flags->modified | cpu_flags->set_0 | cpu_flags->set_1 | cpu_flags->undefined) &
         STATUS_FLAGS;
}

std::uint32_t Instruction::flags_replaced() const {
  if (meta.category == ZYDIS_CATEGORY_SHIFT || meta.category == ZYDIS_CATEGORY_ROTATE) {
    // A count of zero leaves the flags alone.
    const ZydisDecodedOperand& count = operands[operand_count_visible - 1U];
    if (count.type != ZYDIS_OPERAND_TYPE_IMMEDIATE ||
        count.imm.value.u % (operand_width == 64 ? 64 : 32) == 0) {
      return 0;
    }
  }
  return flags_touched();
}

bool Instruction::replaces_low_lane() const {
  return is_any_of({WITH_AVX(CVTSI2SD), WITH_AVX(CVTSI2SS), WITH_AVX(CVTSS2SD), WITH_AVX(CVTSD2SS),
                    WITH_AVX(SQRTSD), WITH_AVX(SQRTSS), WITH_AVX(ROUNDSD), WITH_AVX(ROUNDSS)});
}

bool Instruction::is_avx() const {
  return is_among(meta.isa_ext, {ZYDIS_ISA_EXT_AVX, ZYDIS_ISA_EXT_AVX2, ZYDIS_ISA_EXT_FMA});
}

bool Instruction::is_x87() const {
  return meta.isa_ext == ZYDIS_ISA_EXT_X87 || meta.category == ZYDIS_CATEGORY_X87_ALU;
}

}  // namespace kinghunt::x86

#undef OP
#undef WITH_AVX
