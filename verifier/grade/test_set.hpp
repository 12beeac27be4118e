// Chooses a jury's tests.
#pragma once

#include <vector>

#include "reports/grades.hpp"
#include "verifier/settings.hpp"

namespace kinghunt {

// A test that plays the game's start and replies. No solution has played it yet.
JuryTest make_test(const Game& game, std::string origin);

// Adds it unless the same input is there already.
void add_distinct(std::vector<JuryTest>& tests, JuryTest test);

// Keeps at most `count` of these played tests, and first those needed to fail the most solutions.
void keep_most_telling(std::vector<JuryTest>& tests, std::size_t count);

// Fills up to `count` with new starts that are crowded, aligned, extreme or hard, each with the
// longest defence against the built-in strategy. That strategy wins all of them within the move
// limit, so a tight limit can leave the set short.
void add_spread_tests(std::vector<JuryTest>& tests, std::size_t count, const Settings& settings);

// Sorts from easy to hard, and deals into groups in the statement's proportions.
void assign_groups(std::vector<JuryTest>& tests);

}  // namespace kinghunt
