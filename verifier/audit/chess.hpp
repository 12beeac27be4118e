// The rules of the game a second time, for the audit and for the tests' reference verifier.
// Deliberately written apart from strategy/rules.hpp, in absolute coordinates, and in another way.
#pragma once

#include <algorithm>
#include <array>
#include <cstdlib>

namespace kinghunt::chess {

struct Point {
  long x;
  long y;

  bool operator==(const Point&) const = default;
};

// In the order of the contest's input.
enum Man { BLACK_KING, FIRST_ROOK, SECOND_ROOK, WHITE_KING };
using Men = std::array<Point, 4>;

inline constexpr std::array<Point, 8> DIRECTIONS = {
    {{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}}};

inline bool touch(Point a, Point b) { return std::abs(a.x - b.x) <= 1 && std::abs(a.y - b.y) <= 1; }

// Whether a rook could go from one square to another, ignoring a man on either of them.
inline bool line_is_open(const Men& men, Point from, Point to) {
  if (from == to || (from.x != to.x && from.y != to.y)) return false;
  return std::none_of(men.begin(), men.end(), [&](Point man) {
    // The box around a straight line is the line.
    return std::min(from.x, to.x) <= man.x && man.x <= std::max(from.x, to.x) &&
           std::min(from.y, to.y) <= man.y && man.y <= std::max(from.y, to.y) && man != from &&
           man != to;
  });
}

// A rook under the black king has been taken, and attacks nothing.
inline bool black_is_attacked(const Men& men) {
  return touch(men[WHITE_KING], men[BLACK_KING]) ||
         line_is_open(men, men[FIRST_ROOK], men[BLACK_KING]) ||
         line_is_open(men, men[SECOND_ROOK], men[BLACK_KING]);
}

inline bool rook_is_taken(const Men& men) {
  return men[BLACK_KING] == men[FIRST_ROOK] || men[BLACK_KING] == men[SECOND_ROOK];
}

inline bool is_start(const Men& men) {
  return !rook_is_taken(men) && men[FIRST_ROOK] != men[SECOND_ROOK] &&
         men[FIRST_ROOK] != men[WHITE_KING] && men[SECOND_ROOK] != men[WHITE_KING] &&
         !black_is_attacked(men);
}

inline Men moved(Men men, Man man, Point by) {
  men[man] = {men[man].x + by.x, men[man].y + by.y};
  return men;
}

inline bool white_may(const Men& men, Man man, Point by) {
  const Point to{men[man].x + by.x, men[man].y + by.y};
  if (std::ranges::contains(men, to)) return false;
  if (man == WHITE_KING) return touch(men[man], to) && !touch(to, men[BLACK_KING]);
  return std::abs(by.x) + std::abs(by.y) <= 100 && line_is_open(men, men[man], to);
}

inline bool black_may(const Men& men, Point by) {
  return !black_is_attacked(moved(men, BLACK_KING, by));
}

}  // namespace kinghunt::chess
