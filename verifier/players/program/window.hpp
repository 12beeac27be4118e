// The address space of one instance of a program. Windows lie a multiple of 2^32 bytes apart, so
// the same pointer in two instances differs only in its high half.
#pragma once

#include <cstdint>

#include "verifier/system/mapping.hpp"

namespace kinghunt {

using Offset = std::uint32_t;

inline constexpr std::size_t PAGE_BYTES = 4096;

struct Range {
  Offset begin;
  Offset end;

  [[nodiscard]] constexpr bool contains(std::uint64_t at) const { return begin <= at && at < end; }
};

constexpr Offset page_floor(Offset at) { return at & ~Offset{PAGE_BYTES - 1}; }
constexpr Offset page_ceiling(Offset at) { return page_floor(at + Offset{PAGE_BYTES - 1}); }

class Window {
 public:
  static constexpr Offset MIB = 1 << 20;
  static constexpr Range IMAGE{0, 1000 * MIB};
  static constexpr Range HEAP{1001 * MIB, 2000 * MIB};
  static constexpr Range TRAPS{2001 * MIB, 2002 * MIB};  // Where forbidden imports lead.
  static constexpr Range MAILBOX{2003 * MIB, 2003 * MIB + PAGE_BYTES};
  // The usual 8 MiB. It starts low in a page, so that a shallow stack is little to clean.
  static constexpr Range STACK{2039 * MIB, 2047 * MIB + PAGE_BYTES / 8 * 3};
  static constexpr Offset SIZE = 2048 * MIB;

  template <class T = char>
  [[nodiscard]] T* at(std::uint64_t offset) const {
    return reinterpret_cast<T*>(begin_ + offset);
  }

  // SIZE or more for an address outside.
  [[nodiscard]] std::uint64_t offset_of(const void* address) const {
    return reinterpret_cast<std::uintptr_t>(address) - begin_;
  }

  // The same value for a word in every instance, whether it is a pointer or not.
  [[nodiscard]] std::uint64_t portable(std::uint64_t word) const {
    return word - begin_ < SIZE ? word - begin_ + POINTER_MARK : word;
  }

  void protect(Range range, int protection) const {
    const Offset begin = page_floor(range.begin);
    if (mprotect(at(begin), page_ceiling(range.end) - begin, protection) != 0) {
      throw std::bad_alloc();
    }
  }

 private:
  static constexpr std::uint64_t PERIOD = std::uint64_t{1} << 32;
  // Neither the low half of a pointer nor the mark looks like a number that a solution computes.
  static constexpr std::uint64_t LOW_HALF = 0x4000'0000;
  static constexpr std::uint64_t POINTER_MARK = 0x9E37'79B9'0000'0000;

  // A wild 32-bit index into an array of words faults here before it can reach the verifier.
  static constexpr std::uint64_t MOAT = 8 * PERIOD;

  Mapping space_ = map_pages(MOAT + PERIOD + SIZE + MOAT, MAP_PRIVATE, PROT_NONE);
  std::uintptr_t first_ = reinterpret_cast<std::uintptr_t>(space_.get()) + MOAT;
  std::uintptr_t begin_ = first_ + (LOW_HALF - first_) % PERIOD;
};

}  // namespace kinghunt
