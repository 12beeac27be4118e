#pragma once

#include <string>

#include "reports/baseline.hpp"
#include "reports/result.hpp"

namespace kinghunt {

// report.html: one file that works offline.
std::string to_html(const Result& result, const Changes& changes);

}  // namespace kinghunt
