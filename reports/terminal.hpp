#pragma once

#include <string>

#include "reports/baseline.hpp"
#include "reports/pace.hpp"
#include "reports/result.hpp"

namespace kinghunt {

// The verdict as standard output shows it.
std::string to_terminal(const Result& result, const Changes& changes, bool colour,
                        const MovesNeeded& moves_needed = {});

}  // namespace kinghunt
