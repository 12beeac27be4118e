// Games and results that tests of several subjects start from.
#pragma once

#include <string>

#include "reports/result.hpp"

namespace kinghunt::test {

// The game of the statement, with made-up names of rules.
inline const Game SAMPLE{
    {{3, 2}, {0, 3}, {2, 0}, {1, 0}},
    {{ROOK2, {2, 0}}, {ROOK1, {4, 0}}, {ROOK2, {0, 1}}, {KING, {1, 0}}, {ROOK2, {0, 1}}},
    {"open", "open", "open", "open", "mate"},
    {{0, -1}, {-1, 1}, {1, 0}, {-1, 0}}};
inline const Game HANGS_A_ROOK{
    SAMPLE.start, {{ROOK2, {0, 1}}, {ROOK1, {3, 0}}}, {"", ""}, {{1, 0}}};

// Black runs, and the king follows it for as long as any game can last.
Game longest_chase();

// A file of tests/fixtures/sample/.
std::string sample_file(const std::string& name);

// Shard 1/2 of careless.cpp, at radius 2 with --all and a limit of six moves.
// Never regenerate it.
std::string format_1_text();

// A proof in shape only.
Result sample_proof(std::map<int, std::uint64_t> mate_lengths = {{1, 64}, {5, 200}});

// A result with nothing but this game: won, or lost in this way.
Result result_holding(const Game& game, std::optional<Failure> kind = {});

}  // namespace kinghunt::test
