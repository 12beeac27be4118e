#include "verifier/players/program/memo.hpp"

#include <algorithm>
#include <bit>

#include "verifier/system/machine.hpp"

namespace kinghunt {
namespace {

constexpr std::uint64_t OUTCOME_BITS = 0xFFFF;
constexpr std::size_t SAMPLE_EVERY = 256;  // Counting every entry would make threads queue.
constexpr std::size_t ENTRIES_PER_BUCKET = 5;
// Up to 256 MiB the table is kept so empty that it forgets next to nothing.
constexpr std::size_t ROOMY_SIZE = 1 << 21;
constexpr std::size_t ROOMY_ENTRIES_PER_BUCKET = 2;
constexpr std::size_t LEAST_SIZE = 1 << 14;  // 2 MiB, which it may always take.
constexpr std::uint64_t CHECKS_BYTES = 12 << 20;
constexpr std::size_t GROWTH_DIVISOR = 16;

}  // namespace

StateMemo::StateMemo(std::uint64_t process_limit)
    : max_size_(std::max(FIRST_SIZE, std::min(process_limit, usable_memory()) / sizeof(Bucket))),
      process_limit_(process_limit),
      memory_(map_pages(max_size_ * sizeof(Bucket))),
      buckets_(reinterpret_cast<Bucket*>(memory_.get())) {
  madvise(buckets_, max_size_ * sizeof(Bucket), MADV_HUGEPAGE);
}

void StateMemo::Entry::write(std::uint64_t new_low, std::uint64_t new_tagged) {
  tagged.store(0, std::memory_order_relaxed);
  low.store(new_low, std::memory_order_release);
  tagged.store(new_tagged, std::memory_order_release);
}

Outcome StateMemo::find(StateKey key) const {
  for (const Entry& entry : bucket_of(key)) {
    const std::uint64_t tagged = entry.tagged.load(std::memory_order_acquire);
    if ((tagged ^ key.high) <= OUTCOME_BITS &&
        entry.low.load(std::memory_order_acquire) == key.low &&
        entry.tagged.load(std::memory_order_relaxed) == tagged) {
      return Outcome(static_cast<std::uint16_t>(tagged));
    }
  }
  return {};
}

Outcome StateMemo::store(StateKey key, Outcome outcome) {
  {
    const std::lock_guard lock(locks_[key.low % FIRST_SIZE]);
    if (const Outcome earlier = find(key); earlier.known()) return earlier;
    Bucket& bucket = bucket_of(key);
    Entry* entry = std::ranges::find_if(
        bucket, [](const Entry& e) { return e.tagged.load(std::memory_order_relaxed) == 0; });
    if (entry == bucket.end()) entry = &bucket[(key.high >> 16) % bucket.size()];
    entry->write(key.low, (key.high & ~OUTCOME_BITS) | outcome.bits());
  }
  if ((key.high >> 32) % SAMPLE_EVERY == 0 && !full_grown_) count_sample();
  return {};
}

// Threads wait here while one of them grows the table. If they went on, they would push entries
// out of a table that has room.
void StateMemo::count_sample() {
  const std::lock_guard lock(growing_);
  const std::size_t size = size_;
  const std::size_t load = size < ROOMY_SIZE ? ROOMY_ENTRIES_PER_BUCKET : ENTRIES_PER_BUCKET;
  if (full_grown_ || ++sampled_entries_ * SAMPLE_EVERY <= size * load) return;
  // The margin is for the checks, snapshots, huge pages and the reports.
  const std::uint64_t allowed = process_limit_ / 8 * 7;
  const std::uint64_t used = size < LEAST_SIZE ? 0 : peak_memory() + CHECKS_BYTES;
  const std::uint64_t room = allowed - std::min(allowed, used);
  const std::size_t wanted = size + std::max(size / GROWTH_DIVISOR, FIRST_SIZE);
  const std::size_t target = std::min({wanted, max_size_, size + room / sizeof(Bucket)});
  full_grown_ = target < wanted;
  while (size_ < target) split();
}

void StateMemo::split() {
  const std::size_t size = size_.load(std::memory_order_relaxed);
  const std::lock_guard lock(locks_[size % FIRST_SIZE]);
  Entry* moved = buckets_[size].data();
  for (Entry& entry : buckets_[size - std::bit_floor(size)]) {
    if (entry.tagged == 0 || index(entry.low, size + 1) != size) continue;
    moved++->write(entry.low, entry.tagged);
    entry.write(0, 0);
  }
  size_.store(size + 1, std::memory_order_release);
}

void StateMemo::clear() {
  madvise(buckets_, max_size_ * sizeof(Bucket), MADV_DONTNEED);
  sampled_entries_ = 0;
}

}  // namespace kinghunt
