// Runs machine code as it is, at the addresses where a searched program would have it.
#pragma once

#include <optional>
#include <string_view>

#include "verifier/players/program/x86/context.hpp"
#include "verifier/system/mapping.hpp"

namespace kinghunt::test {

// All that a piece of test code can reach, as values or as marks.
struct ProcessorBytes {
  x86::Registers registers;
  std::array<std::uint8_t, 256> data;
  std::array<std::uint8_t, 512> stack;
};

struct ProcessorState {
  ProcessorBytes bytes;
  std::uint64_t flags;
};

class BareProcessor {
 public:
  static constexpr x86::Address CODE = 0x1000'0000;
  static constexpr x86::Address DATA = 0x2000'0000;
  static constexpr x86::Address STACK = x86::STACK.end - 4096;

  BareProcessor();

  // Nothing if the code faults. It needs AVX.
  std::optional<ProcessorState> run(std::string_view code, x86::Address address,
                                    const ProcessorState& before);

 private:
  Mapping code_;
  Mapping data_;
  Mapping stack_;
};

}  // namespace kinghunt::test
