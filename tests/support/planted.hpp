// The built-in strategy `simple`, in this process, with a fault that a test chooses.
#pragma once

#include "verifier/hunt/runner.hpp"

namespace kinghunt::test {

using Trigger = std::function<bool(const Board&, int move_number)>;

inline bool never(const Board& /*board*/, int /*move_number*/) { return false; }

// It crashes when the trigger fires. Its contestants are Rewindable, though the runner does not
// say so.
Runner planted(const Trigger& trigger);

// The moves that it needs against the best defence, by the exhaustive search.
std::size_t planted_worst_case(const Board& start);

}  // namespace kinghunt::test
