// The options of `verify`, for the other commands that run verifications.
#pragma once

#include "verifier/cli/subcommand.hpp"
#include "verifier/settings.hpp"

namespace kinghunt {

// --radius and --max-moves.
void add_range_options(Subcommand command, Settings& settings);

// What to prove: those two, --all, --audit and --shard.
void add_claim_options(Subcommand command, Settings& settings);

// What a run may use: --threads, --time-limit, --memory-limit and --seed. Sets their defaults too.
void add_limit_options(Subcommand command, Settings& settings);

// Throws InputError for values that are out of range or do not go together.
void check_settings(const Settings& settings);

}  // namespace kinghunt
