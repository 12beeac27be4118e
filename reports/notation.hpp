// Squares, moves and games as text: written in the contest's form, read as people type them.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "reports/game.hpp"

namespace kinghunt {

// Typed numbers beyond this are refused, which keeps all arithmetic on squares far from overflow.
inline constexpr int MAX_COORDINATE = 1'000'000;

std::string to_text(Square square);       // "(3, 2)"
std::string to_text(Move move);           // "R2 2 0"
std::string to_text(const Board& board);  // "3 2 0 3 2 0 1 0", without a line break.
std::string step_text(Square step);       // "0 -1"

// The start of someone else's text, in quotes, with all that is invisible spelled out.
std::string excerpt(std::string_view text);

// A decimal number, with or without a sign, and nothing else.
std::optional<int> parse_whole(std::string_view word);

// The reverse of to_text(Move). The move need not be legal.
std::optional<Move> parse_move(std::string_view text);

// All that the judge writes to the solution in this game: the start, the replies and "0 0".
std::string judge_input(const Game& game);

// These three take whole numbers between any blanks, commas, semicolons and brackets, and throw
// InputError for anything else. They do not ask whether the position or the replies are legal.
Board parse_board(std::string_view text);
std::vector<Square> parse_replies(std::string_view text);  // A final "0 0" is dropped.
Game parse_judge_input(std::string_view text);             // A start and replies; no moves.

// Throws InputError with the exact reason if no game can start from this board, at any radius.
void require_legal_start(const Board& start);

}  // namespace kinghunt
