// Refutes a player by a game that its own verification did not play.
#pragma once

#include <string>

#include "reports/result.hpp"

namespace kinghunt {

// `result` is not yet refuted, and the game starts within its radius. `origin` says in a sentence
// where the game came from.
void refute_by(const Counterexample& lost, std::string origin, Result& result);

}  // namespace kinghunt
