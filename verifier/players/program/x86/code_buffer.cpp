#include "verifier/players/program/x86/code_buffer.hpp"

namespace kinghunt::x86 {
namespace {

constexpr std::array CALLEE_SAVED = {int{RBX}, int{RBP}, 12, 13, 14, 15};

Operand saved_register(Place place) {
  return context_field(offsetof(Context, values) + place.position(), place.size);
}

Assembler assembler_for(const Mapping& memory, std::size_t offset, std::size_t size) {
  auto* const begin = reinterpret_cast<std::uint8_t*>(memory.get()) + offset;
  return {begin, begin + size};
}

const Operand HOST_STACK = context_field(offsetof(Context, host_stack), 8);
const Operand SAVED_FLAGS = context_field(offsetof(Context, control.flags), 2);
const Operand SAVED_MXCSR = context_field(offsetof(Context, control.mxcsr), 4);
const Operand HOST_MXCSR = context_field(offsetof(Context, host_mxcsr), 4);

void switch_mxcsr(Assembler& code, const Operand& from, const Operand& to) {
  code.emit(ZYDIS_MNEMONIC_MOV, {general(RCX, 4), context_field(offsetof(Context, uses_mxcsr), 4)});
  code.unless_rcx_is_zero([&] {
    code.emit(ZYDIS_MNEMONIC_STMXCSR, {from});
    code.emit(ZYDIS_MNEMONIC_LDMXCSR, {to});
  });
}

}  // namespace

CodeBuffer::CodeBuffer()
    : memory_(map_pages(2 * HALF, MAP_PRIVATE, PROT_READ | PROT_WRITE | PROT_EXEC)),
      stubs_(assembler_for(memory_, HALF, HALF)),
      code(assembler_for(memory_, 0, HALF)) {
  enter = reinterpret_cast<void (*)()>(code.next);
  emit_enter();
  leave_ = code.next;
  emit_leave();
}

Exit& CodeBuffer::leave(Exit exit, Condition condition) {
  exit.condition = condition;
  exit.stub = stubs_.next;
  exit.jump = code.jump(condition, exit.stub);
  stubs_.emit(ZYDIS_MNEMONIC_MOV,
              {context_field(offsetof(Context, exit), 4), immediate(std::ssize(exits))});
  stubs_.jump(ALWAYS, leave_);
  return *exits.emplace_back(std::make_unique<Exit>(std::move(exit)));
}

void CodeBuffer::emit_enter() {
  for (const int index : CALLEE_SAVED) code.emit(ZYDIS_MNEMONIC_PUSH, {general(index)});
  code.emit(ZYDIS_MNEMONIC_MOV, {HOST_STACK, general(RSP)});
  switch_mxcsr(code, HOST_MXCSR, SAVED_MXCSR);
  emit_vector_moves(true);
  // AL is 1 after an overflow, and then this addition overflows again.
  code.emit(ZYDIS_MNEMONIC_MOVZX, {general(RAX, 4), SAVED_FLAGS});
  code.emit(ZYDIS_MNEMONIC_ADD, {general(RAX, 1), immediate(0x7F)});
  code.emit(ZYDIS_MNEMONIC_SAHF);
  for (int index = 0; index < int{REGISTERS}; ++index)
    code.emit(ZYDIS_MNEMONIC_MOV, {general(index), saved_register({Place::GENERAL, index, 0, 8})});
  code.emit(ZYDIS_MNEMONIC_JMP, {context_field(offsetof(Context, entry), 8)});
}

void CodeBuffer::emit_leave() {
  for (int index = 0; index < int{REGISTERS}; ++index)
    code.emit(ZYDIS_MNEMONIC_MOV, {saved_register({Place::GENERAL, index, 0, 8}), general(index)});
  code.emit(ZYDIS_MNEMONIC_LAHF);
  code.emit(ZYDIS_MNEMONIC_SETO, {general(RAX, 1)});
  code.emit(ZYDIS_MNEMONIC_MOV, {SAVED_FLAGS, general(RAX, 2)});
  code.emit(ZYDIS_MNEMONIC_MOV, {general(RSP), HOST_STACK});
  switch_mxcsr(code, SAVED_MXCSR, HOST_MXCSR);
  emit_vector_moves(false);
  for (std::size_t i = CALLEE_SAVED.size(); i-- > 0;)
    code.emit(ZYDIS_MNEMONIC_POP, {general(CALLEE_SAVED[i])});
  code.emit(ZYDIS_MNEMONIC_RET);
}

// The upper halves stay in the context until the program first uses AVX.
void CodeBuffer::emit_vector_moves(bool loads) {
  const auto move_all = [&](ZydisMnemonic mnemonic, int size) {
    for (int index = 0; index < int{REGISTERS}; ++index) {
      const Operand saved = saved_register({Place::VECTOR, index, 0, size});
      code.emit(mnemonic,
                {loads ? vector(index, size) : saved, loads ? saved : vector(index, size)});
    }
  };
  code.emit(ZYDIS_MNEMONIC_CMP, {context_field(offsetof(Context, uses_avx), 4), immediate(0)});
  std::uint8_t* const to_narrow = code.jump(EQUAL);
  move_all(ZYDIS_MNEMONIC_VMOVUPS, 32);
  if (!loads) code.emit(ZYDIS_MNEMONIC_VZEROUPPER);
  std::uint8_t* const to_end = code.jump(ALWAYS);
  Assembler::aim(to_narrow, code.next);
  move_all(ZYDIS_MNEMONIC_MOVUPS, 16);
  Assembler::aim(to_end, code.next);
}

}  // namespace kinghunt::x86
