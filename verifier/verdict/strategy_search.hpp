// One exhaustive search of a strategy, into a result from open_result.
#pragma once

#include <memory>

#include "verifier/players/strategy/compiled.hpp"
#include "verifier/players/strategy/strategy.hpp"
#include "verifier/settings.hpp"

namespace kinghunt {

// With the audit, if `settings` ask for it.
void search_strategy(const std::shared_ptr<Strategy>& strategy, const Settings& settings,
                     Result& result);

// Loads one build of a file, searches it, and returns it. Throws Unprovable if it is not refuted
// but has shown hidden state or undefined behaviour.
std::shared_ptr<Strategy> search_build(const CompiledStrategy& compiled, Settings settings,
                                       Result& result);

}  // namespace kinghunt
