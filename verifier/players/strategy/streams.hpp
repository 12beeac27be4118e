// What a loaded strategy sees as std::cout, std::cerr and std::clog. They format as the real ones
// do, and then discard the text.
//
// A stream has state, such as its precision, which a strategy could carry from move to move. The
// process has only one set of them, so calls take turns, and each must leave them as it found them.
#pragma once

#include <array>
#include <mutex>
#include <ostream>

namespace kinghunt {

class StreamState {
 public:
  // As a program starts.
  static StreamState initial();
  static StreamState current();

  // Gives the streams this state, and keeps other threads from them while the lock is held.
  [[nodiscard]] std::unique_lock<std::recursive_mutex> install() const;

  bool operator==(const StreamState&) const = default;

 private:
  std::array<std::array<char, sizeof(std::ostream)>, 3> bytes_{};
};

}  // namespace kinghunt
