#pragma once

#include "tests/support/catch.hpp"
#include "tests/support/reference.hpp"

namespace kinghunt::test {

// Checks by the reference rules that a counterexample ends as it says.
inline void check_replays(const Counterexample& example, int max_moves) {
  const std::optional<Failure> ending = reference_ending(example.game);
  CHECK(ending == (example.kind == Failure::ENDLESS ? Failure::TOO_LONG : example.kind));
  CHECK(example.game.replies.size() + 1 == example.game.moves.size());
  CHECK(std::ssize(example.game.moves) <= max_moves);
  if (example.kind == Failure::TOO_LONG) CHECK(std::ssize(example.game.moves) == max_moves);
}

}  // namespace kinghunt::test
