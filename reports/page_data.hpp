// What report.html's scripts are given. embedded/types.js describes it.
#pragma once

#include <string>

#include "reports/baseline.hpp"
#include "reports/pace.hpp"
#include "reports/result.hpp"

namespace kinghunt {

// As JSON.
std::string page_data(const Result& result, const Changes& changes,
                      const MovesNeeded& moves_needed);

}  // namespace kinghunt
