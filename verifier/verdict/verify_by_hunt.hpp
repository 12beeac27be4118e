// The verdict of a hunt: it refutes or it is incomplete, and never proves.
#pragma once

#include <string>

#include "verifier/hunt/hunt.hpp"
#include "verifier/system/child.hpp"

namespace kinghunt {

// `why_unprovable` opens the reason of an incomplete verdict, such as "the program reads the
// clock"; it may be empty for a PlayerKind::PROCESS. Such a player is refused --all and --shard
// with InputError, while a program that falls back to the hunt gets a note. A `lead` is a game
// to try before any other.
Result verify_by_hunt(Player player, const Command& command, const Settings& settings,
                      std::string why_unprovable, const std::optional<Trial>& lead = {});

// The same, against any contestant. `make` is called once for each thread.
Result verify_by_hunt(Player player, const MakeContestant& make, const Settings& settings,
                      std::string why_unprovable, const std::optional<Trial>& lead = {});

}  // namespace kinghunt
