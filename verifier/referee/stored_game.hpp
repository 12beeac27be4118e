// The game that a result holds, refereed afresh: a file can have been edited.
#pragma once

#include "reports/result.hpp"
#include "verifier/referee/referee.hpp"

namespace kinghunt {

// The counterexample, or else the longest game. Throws InputError if there is neither, or if the
// game does not end as the result says.
Refereed stored_game(const Result& result);

}  // namespace kinghunt
