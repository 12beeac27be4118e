// Shorthand for tests that run the program several times with small changes.
#pragma once

#include "tests/support/catch.hpp"
#include "tests/support/sandbox.hpp"

namespace kinghunt::test {

inline const Command SMALL_PROOF{"verify", "simple", "--radius", "2"};

// Without a limit, the run of a solution ends by the clock, so a slow machine would change its
// verdict.
inline const Command AMPLE_TIME{"--time-limit", "500"};

inline Command operator+(Command command, const Command& more) {
  command.append_range(more);
  return command;
}

inline void check_bad_input(const Ran& ran, const std::string& cause) {
  CHECK(ran.exit_code == 2);
  CHECK(ran.out.empty());
  CHECK_THAT(ran.err, Containing(cause));
}

}  // namespace kinghunt::test
