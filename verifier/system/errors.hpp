// The ways in which work can end early. A mistake of the user's is an InputError, in reports/.
#pragma once

#include <stdexcept>

namespace kinghunt {

// A file cannot be read or written, or a command cannot be started. The exit code is 2.
class SystemError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// No verdict can be given. verdict/attempt.hpp makes the message the reason of an incomplete one.
class Inconclusive : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// A limit was reached or the user interrupted. What was found until then still holds.
class Stopped : public Inconclusive {
 public:
  using Inconclusive::Inconclusive;
};

// The player does something that a proof cannot cover, such as reading the clock.
class Unprovable : public Inconclusive {
 public:
  using Inconclusive::Inconclusive;
};

// A replay or the audit disagrees with the search, so nothing that the search found is trusted.
class Contradiction : public Inconclusive {
 public:
  using Inconclusive::Inconclusive;
};

}  // namespace kinghunt
