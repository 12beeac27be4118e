// A program's instructions, decoded as they are needed.
#pragma once

#include <unordered_map>

#include "verifier/players/program/x86/instruction.hpp"

namespace kinghunt::x86 {

class Disassembly {
 public:
  explicit Disassembly(const Executable& executable) : executable_(executable) {}

  // An address that holds no code gives an instruction that traps.
  [[nodiscard]] Instruction at(Address pc) const { return {executable_.code_at(pc), pc}; }

  // The status flags that the code at `pc` may read before it replaces them. None is taken to
  // last through a call, a return or an indirect jump; the code cache checks that as it goes.
  std::uint32_t live_flags(Address pc);

 private:
  const Executable& executable_;
  std::unordered_map<Address, std::uint32_t> live_flags_;
};

}  // namespace kinghunt::x86
