// Lets marked bytes flow through simple arithmetic, as long as nothing is decided by the result.
// Compilers pack and unpack structs that way, padding and all, and a counter may never be read.
#pragma once

#include <functional>
#include <span>

#include "verifier/players/program/x86/instruction.hpp"

namespace kinghunt::x86 {

struct Bytes {
  std::span<std::uint8_t> values;
  std::span<Mark> marks;
};

// Sets the marks that the results of `instruction` will have, and returns true. Returns false,
// with nothing changed, if the instruction must count as a use of its inputs.
bool propagate_marks(const Instruction& instruction, std::uint32_t live_flags_after,
                     const std::function<Bytes(Place)>& locate);

}  // namespace kinghunt::x86
