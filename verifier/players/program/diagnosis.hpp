// Finds out where the marked bytes that a game has used came from.
#pragma once

#include <functional>

#include "verifier/players/program/conversation.hpp"
#include "verifier/players/program/snapshots.hpp"

namespace kinghunt {

// Plays a game from the first read, with all its bytes, and calls the argument at each read.
using Replay = std::function<void(const std::function<void()>& at_read)>;

// Replays the game with a label on each byte that a snapshot would leave out, and keeps from now on
// those that it uses. Throws Refusal if it uses bytes that are unset or come from outside.
void learn_live_bytes(x86::Machine& machine, Conversation& conversation, Snapshots& snapshots,
                      Liveness& liveness, const DebugInfo& debug_info, const Replay& replay);

// The machine has halted before a use of marks. Throws Refusal unless they are all labels.
void refuse_unless_labels(const x86::Machine& machine);

}  // namespace kinghunt
