#include "verifier/players/program/memo.hpp"

#include <algorithm>
#include <bit>
#include <thread>
#include <utility>

#include "verifier/system/machine.hpp"

namespace kinghunt {
namespace {

constexpr std::size_t FIRST_SIZE = 1 << 9;
constexpr std::size_t SAMPLE_EVERY = 256;  // Counting every entry would make threads queue.
constexpr std::size_t ENTRIES_PER_BUCKET = 4;

}  // namespace

void StateMemo::Bucket::lock() {
  while (locked.exchange(true, std::memory_order_acquire)) std::this_thread::yield();
}

Outcome StateMemo::Bucket::find(StateKey key) const {
  for (std::size_t way = 0; way < WAYS; ++way) {
    if (keys[way] == key) return outcomes[way];
  }
  return {};
}

void StateMemo::Bucket::add(StateKey key, Outcome outcome) {
  keys[oldest] = key;
  outcomes[oldest] = outcome;
  oldest = static_cast<std::uint8_t>((oldest + 1) % WAYS);
}

StateMemo::StateMemo(std::uint64_t max_bytes, std::uint64_t process_limit)
    : max_size_(std::max(FIRST_SIZE, std::min(max_bytes, usable_memory()) / sizeof(Bucket))),
      process_limit_(process_limit),
      memory_(map_pages(max_size_ * sizeof(Bucket))),
      buckets_(reinterpret_cast<Bucket*>(memory_.get())),
      size_(FIRST_SIZE) {
  madvise(buckets_, max_size_ * sizeof(Bucket), MADV_HUGEPAGE);
}

StateMemo::Bucket& StateMemo::lock_bucket(StateKey key) {
  for (;;) {
    const std::size_t size = size_;
    Bucket& bucket = buckets_[index(key, size)];
    bucket.lock();
    const std::size_t size_now = size_;
    if (size_now == size || index(key, size_now) == index(key, size)) return bucket;
    bucket.unlock();  // It was split meanwhile.
  }
}

Outcome StateMemo::find(StateKey key) {
  Bucket& bucket = lock_bucket(key);
  const std::lock_guard lock(bucket, std::adopt_lock);
  return bucket.find(key);
}

Outcome StateMemo::store(StateKey key, Outcome outcome) {
  {
    Bucket& bucket = lock_bucket(key);
    const std::lock_guard lock(bucket, std::adopt_lock);
    if (const Outcome earlier = bucket.find(key); earlier.known()) return earlier;
    bucket.add(key, outcome);
  }
  if (key.high % SAMPLE_EVERY == 0 && !full_grown_) count_sample();
  return {};
}

// Threads wait here while one of them grows the table. If they went on, they would push entries
// out of a table that has room.
void StateMemo::count_sample() {
  const std::lock_guard lock(growing_);
  if (full_grown_ || ++sampled_entries_ * SAMPLE_EVERY <= size_ * ENTRIES_PER_BUCKET) return;
  // The margin is for snapshots, huge pages and the reports.
  const std::uint64_t allowed = process_limit_ / 8 * 7;
  const std::uint64_t room = allowed - std::min(allowed, peak_memory());
  const std::size_t size = size_;
  const std::size_t target = std::min({2 * size, max_size_, size + room / sizeof(Bucket)});
  full_grown_ = target < 2 * size;
  while (size_ < target) split();
}

void StateMemo::split() {
  const std::size_t size = size_;
  Bucket& old = buckets_[size - std::bit_floor(size)];
  const std::lock_guard lock(old);
  const auto keys = std::exchange(old.keys, {});
  const auto outcomes = std::exchange(old.outcomes, {});
  const std::size_t oldest = std::exchange(old.oldest, 0);
  for (std::size_t age = 0; age < WAYS; ++age) {
    const std::size_t way = (oldest + age) % WAYS;
    if (outcomes[way].known()) buckets_[index(keys[way], size + 1)].add(keys[way], outcomes[way]);
  }
  size_.store(size + 1, std::memory_order_release);
}

void StateMemo::clear() {
  madvise(buckets_, max_size_ * sizeof(Bucket), MADV_DONTNEED);
  sampled_entries_ = 0;
}

}  // namespace kinghunt
