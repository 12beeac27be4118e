#pragma once

#include <cstdint>
#include <random>

namespace kinghunt {

// Seeded choices that are the same with every standard library, which distributions are not.
class Random {
 public:
  explicit Random(std::uint64_t seed) : engine_(seed) {}

  std::uint64_t seed() { return engine_(); }
  int below(int count) { return static_cast<int>(engine_() % static_cast<std::uint64_t>(count)); }
  int between(int low, int high) { return low + below(high - low + 1); }
  bool one_in(int count) { return below(count) == 0; }
  double fraction() { return static_cast<double>(engine_() >> 11) * 0x1p-53; }

  template <class Range>
  auto pick(const Range& range) {
    return range[engine_() % std::size(range)];
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace kinghunt
