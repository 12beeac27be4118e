#pragma once

#include "reports/result.hpp"

namespace kinghunt {

// Throws InputError if a stored result contradicts itself, as no run's result does.
void check_consistency(const Result& result);

}  // namespace kinghunt
