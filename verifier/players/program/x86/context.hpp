// What translated code and the verifier share: the layout of memory, the marks and the registers.
//
// The program's address A is at GS + A, so each thread has a copy at the same addresses. Beside
// every byte lie two more:
//
//   GS + A + MARKS      0 if the byte is defined, and otherwise why it must not be used
//   GS + A + WRITABLE   0xFF once the verifier has allowed writes to the byte
//
// Translated code forms the address of a write in 32 bits, so no write leaves the 4 GiB at GS.
// Within them only the program's own memory has all three bytes mapped.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "verifier/players/program/x86/executable.hpp"

namespace kinghunt::x86 {

inline constexpr std::int64_t MIB = 1 << 20;
inline constexpr Range PROGRAM_MEMORY{MIB, 992 * MIB};
inline constexpr Range STACK{PROGRAM_MEMORY.end - 8 * MIB, PROGRAM_MEMORY.end};
inline constexpr std::int64_t RED_ZONE = 128;  // What a function may use below its stack pointer.

// The odd bytes keep a byte and its companions out of one cache set.
inline constexpr std::int64_t MARKS = 1024 * MIB + 0x840;
inline constexpr std::int64_t WRITABLE = -2032 * MIB + 0x440;
inline constexpr std::int64_t CONTEXT = -1024 * MIB;

// Marks from 1 to MAX_LABEL are the caller's to give.
using Mark = std::uint8_t;
inline constexpr Mark UNSET = 0xFF;
inline constexpr Mark FROM_CLOCK = 0xFE;
inline constexpr Mark FROM_CHANCE = 0xFD;
inline constexpr Mark FROM_PROCESS = 0xFC;  // Its name, its environment, its number, its limits.
inline constexpr Mark MAX_LABEL = 0xC3;     // For those in between, see unset_bits.hpp.

// In the order of their encoding.
enum GeneralRegister { RAX, RCX, RDX, RBX, RSP, RBP, RSI, RDI, R8, R9, R10, R11 };
inline constexpr std::size_t REGISTERS = 16;
inline constexpr std::size_t VECTOR_BYTES = 32;

struct Registers {
  std::array<std::uint64_t, REGISTERS> general;
  std::array<std::array<std::uint8_t, VECTOR_BYTES>, REGISTERS> vector;
};

// The processor's state that never has marks.
struct Control {
  std::uint16_t flags = 0;  // As LAHF and SETO leave them in AX.
  std::uint16_t x87_control = 0x37F;
  std::uint16_t x87_status = 0;
  std::uint16_t padding = 0;
  std::uint64_t mxcsr = 0x1F80;
};

// At GS + CONTEXT, out of the program's reach.
struct Context {
  Registers values;  // While the verifier runs.
  Registers marks;
  Control control;
  std::uint64_t host_stack;
  std::uint64_t entry;  // The translated code to run.
  std::uint32_t exit;   // The number of the exit that it took.
  std::uint32_t host_mxcsr;
  // Whether the code translated so far needs these switched, which is slow.
  std::uint32_t uses_mxcsr;
  std::uint32_t uses_avx;
  alignas(VECTOR_BYTES) std::array<std::array<std::uint8_t, VECTOR_BYTES>, 3> spills;
};

// Bytes of a register, or of an instruction's operand in memory.
struct Place {
  enum Kind : std::uint8_t { GENERAL, VECTOR, MEMORY };

  Kind kind;
  int index;
  int offset;
  int size;

  // Of a register's bytes, within Registers.
  [[nodiscard]] std::size_t position() const {
    const auto number = static_cast<std::size_t>(index);
    return static_cast<std::size_t>(offset) +
           (kind == GENERAL ? 8 * number : offsetof(Registers, vector) + VECTOR_BYTES * number);
  }
  bool operator==(const Place&) const = default;
};

}  // namespace kinghunt::x86
