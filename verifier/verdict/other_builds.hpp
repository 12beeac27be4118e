// Proves a strategy again for each way to build it that gives other machine code. C++14 and C++17
// evaluate some expressions in another order, for instance, and the one position where that matters
// can be anywhere, so no sample would do.
#pragma once

#include "verifier/players/strategy/compiled.hpp"
#include "verifier/settings.hpp"

namespace kinghunt {

// `proof` is the finished search of `main`. Throws Unprovable unless every build agrees with it.
void check_other_builds(const StrategySource& source, const CompiledStrategy& main,
                        const Settings& settings, const Result& proof);

}  // namespace kinghunt
