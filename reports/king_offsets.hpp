// Tally::king_offsets as result.json and the page hold it.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "reports/result.hpp"

namespace kinghunt {

// {symmetric, rows}. If all rotations and reflections agree, only one octant is listed.
nlohmann::ordered_json king_offsets_json(const Tally& tally);

}  // namespace kinghunt
