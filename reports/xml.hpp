// The two formats that CI systems read.
#pragma once

#include <string>

#include "reports/baseline.hpp"
#include "reports/result.hpp"

namespace kinghunt {

// A test case per property. One that was neither established nor refuted is skipped.
std::string to_junit(const Result& result, const Changes& changes);

// The lines that a program reached, or the rules that a strategy fired, against the player's own
// file. Empty if the run has neither.
std::string to_cobertura(const Result& result);

}  // namespace kinghunt
