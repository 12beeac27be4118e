#pragma once

#include <string>

#include "verifier/system/stop.hpp"

namespace kinghunt {

// The program cannot be proved. `what` completes "the program ...".
class Uncaptured : public Stopped {
 public:
  explicit Uncaptured(const std::string& what) : Stopped("the program " + what) {}
};

}  // namespace kinghunt
