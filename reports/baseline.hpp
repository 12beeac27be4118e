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

// The first words of a report: the verdict, unless the proof is worse than its baseline.
std::string_view headline_verdict(const Result& result, const Changes& changes);

}  // namespace kinghunt
