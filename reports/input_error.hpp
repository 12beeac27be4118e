#pragma once

#include <stdexcept>

namespace kinghunt {

// Something that the user gave us is wrong. The message names the cause; the exit code is 2.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace kinghunt
