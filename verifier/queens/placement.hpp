// N queens on an N x N board, one in each row and column, and their images under symmetry.
#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <string>
#include <vector>

namespace kinghunt::queens {

constexpr int MAX_SIZE = 18;

// Ordered as the columns read from the first row to the last.
struct Placement {
  std::uint8_t size = 0;
  std::array<std::uint8_t, MAX_SIZE> column{};  // By row; both count from 0.

  // NOLINTNEXTLINE(modernize-use-nullptr): older clang-tidy takes the implied 0 for a pointer.
  auto operator<=>(const Placement&) const = default;
};

// The distinct rotations and reflections of a placement, in order.
std::vector<Placement> images(const Placement& queens);

// How many there are if `queens` is the least of them, and otherwise 0. So each class counts once.
int class_size_if_least(const Placement& queens);

// A board of Q and dots, and one line of columns counted from 1.
std::string draw(const Placement& queens);
std::string columns_of(const Placement& queens);

}  // namespace kinghunt::queens
