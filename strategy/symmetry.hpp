// The eight rotations and reflections of the board about (0, 0).
#pragma once

#include "board.hpp"

namespace kinghunt {

constexpr int SYMMETRIES = 8;

// Bit 0 of the index negates x, bit 1 negates y, and bit 2 then exchanges them. 0 is the identity.
struct Symmetry {
  int index;

  constexpr Square operator()(Square s) const { return transpose(mirror(s)); }
  constexpr Square undo(Square s) const { return mirror(transpose(s)); }

  constexpr Square mirror(Square s) const {
    return {(index & 1) != 0 ? -s.x : s.x, (index & 2) != 0 ? -s.y : s.y};
  }
  constexpr Square transpose(Square s) const { return (index & 4) != 0 ? Square{s.y, s.x} : s; }
};

// A symmetry that takes `s` into the octant 0 <= y <= x.
constexpr Symmetry into_octant(Square s) {
  return {(s.x < 0 ? 1 : 0) | (s.y < 0 ? 2 : 0) | (magnitude(s.x) < magnitude(s.y) ? 4 : 0)};
}
static_assert(into_octant({-1, -2}).index == SYMMETRIES - 1, "three bits give every symmetry");

}  // namespace kinghunt
