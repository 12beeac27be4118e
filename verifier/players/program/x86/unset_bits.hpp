// Marks for a byte of which only some bits were ever set, as in a bit field or a vector<bool>.
// Each names one run of unset bits, which may wrap around from bit 7 to bit 0.
#pragma once

#include <bit>

#include "verifier/players/program/x86/context.hpp"

namespace kinghunt::x86 {

inline constexpr Mark FIRST_PARTLY_UNSET = MAX_LABEL + 1;
static_assert(FIRST_PARTLY_UNSET + 7 * 8 == FROM_PROCESS);

constexpr bool is_label(Mark mark) { return mark != 0 && mark <= MAX_LABEL; }
constexpr bool is_partly_unset(Mark mark) { return MAX_LABEL < mark && mark < FROM_PROCESS; }

// The bits of a byte that must not be used.
constexpr std::uint8_t unknown_bits(Mark mark) {
  if (!is_partly_unset(mark)) return mark == 0 ? 0 : 0xFF;
  const int run = mark - FIRST_PARTLY_UNSET;
  return std::rotl(static_cast<std::uint8_t>((2 << run / 8) - 1), run % 8);
}

// The same for eight bytes.
constexpr std::uint64_t unknown_bits_of_word(std::uint64_t marks) {
  std::uint64_t bits = 0;
  for (int shift = 0; marks != 0; shift += 8, marks >>= 8)
    bits |= std::uint64_t{unknown_bits(static_cast<Mark>(marks))} << shift;
  return bits;
}

// The mark with the shortest run that covers `bits`.
constexpr Mark mark_for_unset(std::uint8_t bits) {
  if (bits == 0) return 0;
  for (Mark mark = FIRST_PARTLY_UNSET; bits != 0xFF && is_partly_unset(mark); ++mark) {
    if ((bits & ~unknown_bits(mark)) == 0) return mark;
  }
  return UNSET;
}

}  // namespace kinghunt::x86
