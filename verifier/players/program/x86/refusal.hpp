#pragma once

#include <stdexcept>
#include <string>

namespace kinghunt::x86 {

// The program did something that the machine does not model. The message completes "the program".
class Refusal : public std::runtime_error {
 public:
  explicit Refusal(const std::string& what, bool about_surroundings = false)
      : std::runtime_error(what), looks_outside(about_surroundings) {}

  bool looks_outside;  // With fixed surroundings the program could be run further.
};

[[noreturn]] inline void refuse(const std::string& what) { throw Refusal(what); }

}  // namespace kinghunt::x86
