// Library functions that a loaded strategy gets from us instead: allocation goes to its own heap,
// printing goes nowhere, and leaving the process ends only the call.
#pragma once

#include <array>
#include <span>
#include <string_view>

namespace kinghunt {

// The linker turns each of these into __wrap_NAME, which this program exports.
std::span<const std::string_view> stood_in_names();

// Why this thread's guarded call gave up, or empty. A fixed buffer, as the heap is the strategy's.
inline constinit thread_local std::array<char, 256> last_words{};

}  // namespace kinghunt
