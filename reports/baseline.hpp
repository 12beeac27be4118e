// The CI gate: how a proof differs from an earlier one of the same claim.
#pragma once

#include <string>
#include <vector>

#include "reports/result.hpp"

namespace kinghunt {

struct Change {
  std::string subject;
  std::string text;
  bool worse = false;
};

// Empty where there is no baseline.
using Changes = std::vector<Change>;

// Both are proofs, at one radius.
Changes compare(const Result& baseline, const Result& result);

bool any_worse(const Changes& changes);
std::string baseline_heading(const Changes& changes);

}  // namespace kinghunt
