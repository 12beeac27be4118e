// Re-emits a block of the program so that it also keeps the marks, and leaves before it would use
// a marked byte. The processor still executes each of the program's instructions.
#pragma once

#include "verifier/players/program/x86/address_space.hpp"
#include "verifier/players/program/x86/code_buffer.hpp"
#include "verifier/players/program/x86/disassembly.hpp"

namespace kinghunt::x86 {

struct Block {
  const std::uint8_t* code;
  Range source;
  bool uses_avx = false;
  bool uses_x87 = false;
  bool uses_mxcsr = false;
};

// The operand in brackets, with RIP and FS resolved.
Operand resolve_memory(const Instruction& instruction, Address fs_base);

// Translates up to the next jump, call, return or system call.
Block translate(Entry entry, const Executable& executable, AddressSpace& space, Address fs_base,
                Disassembly& disassembly, CodeBuffer& buffer);

}  // namespace kinghunt::x86
