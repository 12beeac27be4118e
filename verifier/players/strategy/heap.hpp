// Where a strategy's allocations go. A heap of its own can be frozen, checked for leftovers, and
// abandoned in mid-call without leaving a lock held.
#pragma once

#include <array>
#include <cstddef>
#include <span>

#include "verifier/system/mapping.hpp"

namespace kinghunt {

class Heap {
 public:
  static constexpr std::size_t CAPACITY = 256 << 20;

  // While this is set, the thread's operator new and the strategy's malloc use it.
  static inline constinit thread_local Heap* active = nullptr;

  // The part of --memory-limit that this heap may take.
  void limit_to(std::size_t bytes) { limit_ = bytes; }

  // Zeros, as the submission gets. Null when the heap is full.
  void* allocate(std::size_t wanted);
  void release(void* block);

  [[nodiscard]] bool holds_blocks() const { return blocks_ != 0; }
  // Throws if a request was refused that a judge might grant: Unprovable if this heap was full,
  // Stopped at the limit, and std::bad_alloc if the machine was.
  void throw_if_short() const {
    if (shortage_ != Shortage::NONE) [[unlikely]]
      throw_shortage();
  }
  [[nodiscard]] std::span<std::byte> bytes() const { return {pages_.get(), used_}; }
  void clear();

 private:
  enum class Shortage { NONE, HEAP, LIMIT, MACHINE };

  [[noreturn]] void throw_shortage() const;

  Mapping pages_;
  Shortage shortage_ = Shortage::NONE;
  std::size_t limit_ = CAPACITY;
  std::size_t used_ = 0;
  std::size_t blocks_ = 0;
  std::array<void*, 64> free_by_size_{};  // Lists of blocks of 2^n bytes.
};

}  // namespace kinghunt
