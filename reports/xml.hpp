// The two formats that CI systems read.
#pragma once

#include <string>

#include "reports/baseline.hpp"
#include "reports/result.hpp"

namespace kinghunt {

// A test case per property. One that was neither established nor refuted is skipped.
std::string to_junit(const Result& result, const Changes& changes);

// Rule coverage against the strategy's own lines. Empty for a player without rules.
std::string to_cobertura(const Result& result);

}  // namespace kinghunt
