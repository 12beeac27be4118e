// Library functions that a loaded strategy gets from us instead: allocation goes to its own heap,
// printing succeeds but goes nowhere, and leaving the process ends only the call.
#pragma once

#include <array>
#include <span>
#include <string_view>

namespace kinghunt {

// The linker turns each of these into __wrap_NAME, which this program exports.
std::span<const std::string_view> wrapped_names();

// Why this thread's guarded call was abandoned. A fixed buffer, as the heap is the strategy's.
inline constinit thread_local std::array<char, 256> abandon_cause{};

// How the data of each UBSan check begins.
struct SourceLocation {
  const char* file;
  unsigned line;
};

// Arithmetic that is undefined. The call goes on, since the judge's build probably would, but
// the strategy can no longer be proved.
struct BadArithmetic {
  const SourceLocation* at;
  const char* what;
};
inline constinit thread_local BadArithmetic bad_arithmetic{};

}  // namespace kinghunt
