// The commands that take an incomplete run further.
#pragma once

#include "verifier/settings.hpp"

namespace kinghunt {

// For a program whose proof was cut short.
std::vector<NextStep> steps_after_proof(const Result& result, const Settings& settings);

// For a player that could only be hunted.
std::vector<NextStep> steps_after_hunt(const Result& result, const Settings& settings);

// For an incomplete certification, which either was cut short or met something it cannot prove.
std::vector<NextStep> steps_after_certify(const Result& result, const Settings& settings,
                                          const std::string& output, bool was_cut_short);

// For any other run that was stopped early.
std::vector<NextStep> steps_after_stop(const Result& result, const Settings& settings);

}  // namespace kinghunt
