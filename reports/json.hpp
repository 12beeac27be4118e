// result.json, as docs/reports.md describes it.
#pragma once

#include <string>
#include <string_view>

#include "reports/result.hpp"

namespace kinghunt {

inline constexpr int RESULT_FORMAT = 1;
inline constexpr double LONGEST_TIME = 1e18;  // In seconds. JSON has no infinity.

std::string to_json(const Result& result);

// Throws InputError with the cause if the text is truncated, foreign, newer or contradicts itself.
Result parse_result(std::string_view text);

}  // namespace kinghunt
