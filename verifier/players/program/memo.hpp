// The outcomes of a program's states, by hash, shared by all threads. The table starts small and
// grows in place while memory allows. A full bucket forgets an entry.
#pragma once

#include <tbb/spin_mutex.h>

#include <array>
#include <atomic>
#include <cstdint>
#include <mutex>

#include "verifier/search/outcome.hpp"
#include "verifier/system/mapping.hpp"

namespace kinghunt {

// The memo leaves out the low 16 bits of `high`.
struct StateKey {
  std::uint64_t low;
  std::uint64_t high;

  bool operator==(const StateKey&) const = default;
};

class StateMemo {
 public:
  // The table grows only while the whole process stays well within `process_limit`.
  explicit StateMemo(std::uint64_t process_limit);

  void prefetch(StateKey key) const {
    const Bucket& bucket = bucket_of(key);
    __builtin_prefetch(&bucket.front());
    __builtin_prefetch(&bucket.back());
  }
  [[nodiscard]] Outcome find(StateKey key) const;
  // Records an outcome unless there is one. Returns what there was before.
  Outcome store(StateKey key, Outcome outcome);
  // While no other thread uses the memo.
  void clear();

 private:
  static constexpr std::size_t FIRST_SIZE = 1 << 9;

  // Writers hold a lock. Readers take none, and check afterwards that `tagged` has not changed.
  struct Entry {
    void write(std::uint64_t new_low, std::uint64_t new_tagged);

    std::atomic<std::uint64_t> low;
    std::atomic<std::uint64_t> tagged;  // The key's high bits, and the outcome. Zero if empty.
  };
  using Bucket = std::array<Entry, 8>;

  // Linear hashing, so that the table can have any size and grow by one bucket at a time.
  static std::size_t index(std::uint64_t low, std::size_t size) {
    const std::size_t mask = ~std::size_t{0} >> __builtin_clzll(size);
    return (low & mask) < size ? low & mask : low & mask >> 1;
  }
  [[nodiscard]] Bucket& bucket_of(StateKey key) const {
    return buckets_[index(key.low, size_.load(std::memory_order_acquire))];
  }

  void count_sample();
  void split();

  std::size_t max_size_;
  std::uint64_t process_limit_;
  Mapping memory_;
  Bucket* buckets_;
  std::atomic<std::size_t> size_ = FIRST_SIZE;
  std::atomic<bool> full_grown_ = false;
  alignas(64) std::mutex growing_;
  std::size_t sampled_entries_ = 0;
  // By the low bits of the index, which a bucket shares with the two that it splits into.
  alignas(64) std::array<tbb::spin_mutex, FIRST_SIZE> locks_;
};

}  // namespace kinghunt
