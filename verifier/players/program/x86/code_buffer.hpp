// Holds translated code, the ways out of it, and the switch between it and the verifier.
#pragma once

#include <memory>
#include <tuple>
#include <vector>

#include "verifier/players/program/x86/assembler.hpp"
#include "verifier/players/program/x86/context.hpp"
#include "verifier/system/mapping.hpp"

namespace kinghunt::x86 {

// A point in the program, and what its translation may assume there.
struct Entry {
  // How the first instruction treats marks.
  enum Mode : std::uint8_t {
    CHECK,   // It leaves if an input is marked.
    CARRY,   // It copies the marks along with the bytes.
    IGNORE,  // The verifier has already set the marks of its results.
  };

  Address pc = 0;
  // The general registers that may have marks, a bit each. The others' marks are out of date.
  std::uint16_t marked = 0;
  Mode mode = CHECK;
  // Pushes and pops are added up here, and reach RSP only when something needs it.
  std::int32_t stack_offset = 0;

  bool operator<(const Entry& other) const {
    return std::tie(pc, marked, mode, stack_offset) <
           std::tie(other.pc, other.marked, other.mode, other.stack_offset);
  }
};

struct Exit {
  enum Kind : std::uint8_t {
    DIRECT,        // To code that is not linked yet.
    INDIRECT,      // To a target that this exit has not met yet.
    MARKED_INPUT,  // This and the rest stop before the instruction at `to.pc`.
    FIRST_WRITE,
    SYSTEM_CALL,
    INTERPRETED,    // The verifier carries it out.
    STACK_CHANGED,  // It follows a change of RSP that is not a small constant.
  };

  Kind kind;
  Entry to;
  Address from = 0;              // The instruction that branched, if one did.
  bool drops_flags = false;      // The flags may have been overwritten on the way.
  Operand target{};              // Where an INDIRECT exit finds its target.
  std::vector<Address> targets;  // Those that it searches.
  Condition condition = ALWAYS;
  std::uint8_t* jump = nullptr;
  const std::uint8_t* stub = nullptr;  // Where the jump goes until it is linked.
};

// The place of a field of Context, or of some bytes of it.
inline Operand context_field(std::size_t offset, int size) {
  return memory(CONTEXT + static_cast<std::int64_t>(offset), size);
}

class CodeBuffer {
 public:
  CodeBuffer();

  // Emits a jump that leaves the translated code.
  Exit& leave(Exit exit, Condition condition = ALWAYS);

  // Runs Context::entry until it takes an exit. GS must be set.
  void (*enter)();

  std::vector<std::unique_ptr<Exit>> exits;

 private:
  static constexpr std::size_t HALF = 256 * MIB;

  void emit_enter();
  void emit_leave();
  void emit_vector_moves(bool loads);

  Mapping memory_;
  Assembler stubs_;  // Apart from the code, which they would dilute.
  const std::uint8_t* leave_ = nullptr;

 public:
  Assembler code;
};

}  // namespace kinghunt::x86
