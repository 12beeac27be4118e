// The outcomes of a program's states, by hash, shared by all threads. It starts small, doubles in
// place while memory allows, and then forgets the oldest entry of a full bucket.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <mutex>

#include "verifier/search/outcome.hpp"
#include "verifier/system/mapping.hpp"

namespace kinghunt {

struct StateKey {
  std::uint64_t low;
  std::uint64_t high;

  bool operator==(const StateKey&) const = default;
};

class StateMemo {
 public:
  // The table takes at most `max_bytes`, and grows only while the whole process stays well
  // within `process_limit`.
  StateMemo(std::uint64_t max_bytes, std::uint64_t process_limit);

  void prefetch(StateKey key) const {
    const Bucket& bucket = buckets_[index(key, size_.load(std::memory_order_relaxed))];
    __builtin_prefetch(&bucket.keys.front(), 1);
    __builtin_prefetch(&bucket.keys.back(), 1);
  }
  Outcome find(StateKey key);
  // Records an outcome unless there is one. Returns what there was before.
  Outcome store(StateKey key, Outcome outcome);
  // While no other thread uses the memo.
  void clear();

 private:
  static constexpr std::size_t WAYS = 7;

  // Two cache lines, read and written only under the lock. All zero is empty.
  struct alignas(128) Bucket {
    void lock();
    void unlock() { locked.store(false, std::memory_order_release); }
    [[nodiscard]] Outcome find(StateKey key) const;
    void add(StateKey key, Outcome outcome);

    std::atomic<bool> locked;
    std::uint8_t oldest;
    std::array<Outcome, WAYS> outcomes;
    std::array<StateKey, WAYS> keys;
  };
  static_assert(sizeof(Bucket) == 128);

  // Linear hashing, so that the table can have any size and grow by one bucket at a time.
  static std::size_t index(StateKey key, std::size_t size) {
    const std::size_t mask = ~std::size_t{0} >> __builtin_clzll(size);
    return (key.low & mask) < size ? key.low & mask : key.low & mask >> 1;
  }

  Bucket& lock_bucket(StateKey key);
  void count_sample();
  void split();

  std::size_t max_size_;
  std::uint64_t process_limit_;
  Mapping memory_;
  Bucket* buckets_;
  std::atomic<std::size_t> size_;
  std::atomic<bool> full_grown_ = false;
  alignas(64) std::mutex growing_;
  std::size_t sampled_entries_ = 0;
};

}  // namespace kinghunt
