// Solves the N-queens puzzle by parallel backtracking.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <vector>

#include "verifier/queens/placement.hpp"

namespace kinghunt::queens {

// A list is sorted in memory, and grows more than sixfold with each size.
constexpr int MAX_LISTED_SIZE = 15;

struct Census {
  std::map<int, std::uint64_t, std::greater<>> classes_by_size;
  std::optional<Placement> first;
  std::vector<Placement> listed;  // In order; empty unless asked for.

  [[nodiscard]] std::uint64_t solutions() const;
  [[nodiscard]] std::uint64_t classes() const;
};

enum class Listing { NONE, ALL };

// The result is the same on any number of threads. Throws InputError for a size past the limits.
Census take_census(int size, Listing listing = Listing::NONE);

}  // namespace kinghunt::queens
