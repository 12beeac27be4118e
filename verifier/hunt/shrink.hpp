#pragma once

#include "verifier/hunt/tables.hpp"

namespace kinghunt {

// A game that is lost in the same way from a smaller start, or in fewer moves; at worst the same
// game. The number of tries is fixed, so that only the deadline can make the outcome vary.
Refereed shrink(Refereed lost, Tables& tables, Deadline deadline);

}  // namespace kinghunt
