#pragma once

#include <cstdint>

namespace kinghunt {

// The legal starts within a radius, by arithmetic. No enumeration has a say in this total, so
// reaching it checks the enumeration.
std::uint64_t count_starts(int radius);

}  // namespace kinghunt
