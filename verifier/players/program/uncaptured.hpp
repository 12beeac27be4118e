#pragma once

#include <string>

#include "verifier/system/errors.hpp"

namespace kinghunt {

// The program cannot be proved. `what` completes "the program ...".
class Uncaptured : public Unprovable {
 public:
  explicit Uncaptured(const std::string& what) : Unprovable("the program " + what) {}
};

// It can still be searched for a lost game. See lead.hpp.
class LooksOutside : public Uncaptured {
 public:
  using Uncaptured::Uncaptured;
};

class OutOfTime : public Uncaptured {
 public:
  OutOfTime() : Uncaptured("is too slow to search") {}
};

}  // namespace kinghunt
