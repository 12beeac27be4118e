// Strategy files for tests: the simple strategy with a few lines added.
#pragma once

#include <string>

#include "tests/support/sandbox.hpp"

namespace kinghunt::test {

// The one start, of radius 3, in which the statements of an Addition see `rare` as true. No game
// from a smaller radius meets it, and no rehearsal.
inline constexpr const char* RARE_START = "-3 -3 3 2 2 3 3 3";

// `globals` go above play() and `statements` at its top.
std::string simple_with(const std::string& globals, const std::string& statements);

struct Addition {
  const char* globals;
  const char* statements;
  const char* message = "";  // A part of the reason or the cause.
};

// Writes mine.cpp and verifies it at radius 3.
Ran verify_addition(const Sandbox& box, const Addition& addition);

void check_unproved(const Addition& addition);
void check_dies(const char* kind, const Addition& addition);

}  // namespace kinghunt::test
