// The tests' oracle: a slow, serial verifier that plays every start on the real board, by the
// audit's rules. It shares only the player with the fast one.
#pragma once

#include <cstdint>
#include <map>
#include <optional>

#include "reports/game.hpp"
#include "verifier/players/strategy/embedded/module.hpp"

namespace kinghunt::test {

struct ReferenceCounts {
  std::map<int, std::uint64_t> mate_lengths;
  std::uint64_t lost = 0;
};

ReferenceCounts reference_verify(const Module& strategy, int radius, int max_moves);

// How a recorded game ends: in a failure that the board shows, or in mate (nothing). A game that
// just stops is TOO_LONG. Throws if the record breaks a rule before its last move.
std::optional<Failure> reference_ending(const Game& game);

}  // namespace kinghunt::test
