// What every verification has in common: its claim, its time limit, and what becomes of it when it
// cannot finish.
#pragma once

#include <functional>

#include "verifier/settings.hpp"

namespace kinghunt {

// A result that states the claim and has no verdict yet.
Result open_result(Player player, const Settings& settings);

// Has `work` fill in an opened result. If it throws Inconclusive or runs out of memory, the verdict
// is incomplete, with that reason and with nothing left of what was found.
Result attempt(Result result, const std::function<void(Result&)>& work);

// Calls `verify` with settings whose stop token also heeds the time limit, counted from now, and
// records in the result what the run took.
Result timed_run(Settings settings, const std::function<Result(const Settings&)>& verify);

}  // namespace kinghunt
