// The commands that take an incomplete run further.
#pragma once

#include "verifier/settings.hpp"

namespace kinghunt {

// The note of a certification that ran as with --within-range. A command that goes on needs that.
inline constexpr const char* WITHIN_RANGE_NOTE =
    "The submission shows the solution only starts within the range that the statement promises.";

// For a program whose proof was cut short.
std::vector<NextStep> steps_after_proof(const Result& result, const Settings& settings);

// For a player that could only be hunted.
std::vector<NextStep> steps_after_hunt(const Result& result, const Settings& settings);

// For an incomplete certification, which either was cut short or met something it cannot prove.
std::vector<NextStep> steps_after_certify(const Result& result, const Settings& settings,
                                          const std::string& output, bool was_cut_short);

// For a merge that lacks this shard, or has only part of it.
std::vector<NextStep> steps_after_merge(const Result& result, const Shard& wanted);

// For any other run that was stopped early.
std::vector<NextStep> steps_after_stop(const Result& result, const Settings& settings);

}  // namespace kinghunt
