// The second opinion on a proof, from a build with AddressSanitizer and UBSan.
#pragma once

#include "verifier/players/strategy/compiled.hpp"
#include "verifier/players/strategy/strategy.hpp"
#include "verifier/settings.hpp"

namespace kinghunt {

// Looks for undefined behaviour that could make the judge's build play differently. A second build,
// with sanitizers and other optimisations, must repeat every move from radius 2 and of many seeded
// games from further out. Throws Unprovable with the finding. A pass is cached.
void check_sanitized(const StrategySource& source, Strategy& strategy, const Settings& settings);

}  // namespace kinghunt
