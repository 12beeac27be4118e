// The rules of the game: what White may play, what Black may answer, and how a game ends.
#pragma once

#include "board.hpp"

namespace kinghunt {

constexpr int ROOK_REACH = 100;

// Whether `s` lies on the rank or file from `from` (excluded) to `to` (included).
constexpr bool on_path(Square from, Square to, Square s) {
  return from.y == to.y ? s.y == to.y && (from.x < s.x ? s.x <= to.x : s.x < from.x && to.x <= s.x)
                        : s.x == to.x && (from.y < s.y ? s.y <= to.y : s.y < from.y && to.y <= s.y);
}

// Whether White attacks or guards `s`. The black king casts no shadow, as it is about to move.
constexpr bool attacks(const Position& p, Square s) {
  for (int i = 0; i < 2; ++i) {
    const Square rook = i == 0 ? p.rook1 : p.rook2;
    if ((rook.x == s.x) != (rook.y == s.y) && !on_path(rook, s, p.king)) return true;
  }
  return distance(p.king, s) == 1;
}

// The rule that a move breaks.
enum class Foul { NONE, NO_PIECE, NO_STEP, TOO_FAR, NOT_STRAIGHT, OCCUPIED, JUMP, KINGS_TOUCH };

constexpr bool within(Square step, int reach) {
  return -reach <= step.x && step.x <= reach && -reach <= step.y && step.y <= reach;
}

constexpr Foul king_foul(const Position& p, Square step) {
  if (!within(step, 1)) return Foul::TOO_FAR;
  const Square to = p.king + step;
  if (to == p.rook1 || to == p.rook2) return Foul::OCCUPIED;
  return within(to, 1) ? Foul::KINGS_TOUCH : Foul::NONE;
}

constexpr Foul rook_foul(Square from, Square step, Square partner, Square king) {
  if (step.x != 0 && step.y != 0) return Foul::NOT_STRAIGHT;
  if (!within(step, ROOK_REACH)) return Foul::TOO_FAR;
  const Square to = from + step;
  const Square black{0, 0};
  if (!on_path(from, to, partner) && !on_path(from, to, king) && !on_path(from, to, black)) {
    return Foul::NONE;
  }
  return to == partner || to == king || to == black ? Foul::OCCUPIED : Foul::JUMP;
}

constexpr Foul foul(const Position& p, Move move) {
  if (!move) return Foul::NO_STEP;
  if (move.piece == KING) return king_foul(p, move.step);
  if (move.piece != ROOK1 && move.piece != ROOK2) return Foul::NO_PIECE;
  return rook_foul(p[move.piece], move.step, p[other(move.piece)], p.king);
}

constexpr bool is_legal(const Position& p, Move move) { return foul(p, move) == Foul::NONE; }

// A set of squares around the black king, one bit each. A range-for yields them as steps.
//   y = +1   6 7 8
//   y =  0   3 4 5
//   y = -1   0 1 2
struct Steps {
  unsigned bits;

  static constexpr unsigned column(int x) { return -1 <= x && x <= 1 ? 0111U << (x + 1) : 0; }
  static constexpr unsigned row(int y) { return -1 <= y && y <= 1 ? 07U << (3 * y + 3) : 0; }
  static constexpr unsigned bit(Square s) { return column(s.x) & row(s.y); }

  constexpr bool empty() const { return bits == 0; }
  constexpr bool contains(Square step) const { return (bits & bit(step)) != 0; }
  constexpr int size() const { return __builtin_popcount(bits); }

  constexpr Steps begin() const { return *this; }
  static constexpr Steps end() { return {0}; }
  constexpr bool operator!=(Steps rest) const { return bits != rest.bits; }
  constexpr void operator++() { bits &= bits - 1; }
  constexpr Square operator*() const {
    return {__builtin_ctz(bits) % 3 - 1, __builtin_ctz(bits) / 3 - 1};
  }
};

// attacks() for the nine squares at once. The white king is never among them, so it hides all of
// a rook's line or none of it. The exclusive or leaves out the rook's own square.
constexpr unsigned rook_cover(Square rook, Square king) {
  const bool row_hidden = king.y == rook.y && on_path(rook, {0, rook.y}, king);
  const bool column_hidden = king.x == rook.x && on_path(rook, {rook.x, 0}, king);
  return (row_hidden ? 0 : Steps::row(rook.y)) ^ (column_hidden ? 0 : Steps::column(rook.x));
}

constexpr unsigned king_cover(Square king) {
  if (!within(king, 2)) return 0;
  return (Steps::column(king.x - 1) | Steps::column(king.x) | Steps::column(king.x + 1)) &
         (Steps::row(king.y - 1) | Steps::row(king.y) | Steps::row(king.y + 1));
}

// Black's legal steps, captures included.
constexpr Steps replies(const Position& p) {
  return {0757U &
          ~(rook_cover(p.rook1, p.king) | rook_cover(p.rook2, p.king) | king_cover(p.king))};
}

constexpr bool in_check(const Position& p) { return attacks(p, {0, 0}); }

// How the game stands after White's move.
enum class Status { PLAYING, MATE, STALEMATE, ROOK_HANGS };

constexpr Status status(const Position& p, Steps black_replies) {
  if (black_replies.empty()) return in_check(p) ? Status::MATE : Status::STALEMATE;
  const bool hangs = black_replies.contains(p.rook1) || black_replies.contains(p.rook2);
  return hangs ? Status::ROOK_HANGS : Status::PLAYING;
}

constexpr Status status(const Position& p) {
  // From afar the rooks cover only two lines, which leaves Black a step and nothing to take.
  const bool is_quiet = !within(p.king, 2) && !within(p.rook1, 1) && !within(p.rook2, 1);
  return is_quiet ? Status::PLAYING : status(p, replies(p));
}

// Whether a move is legal and neither gives away a rook nor stalemates.
constexpr bool is_safe(const Position& p, Move move) {
  if (!is_legal(p, move)) return false;
  const Status next = status(after(p, move));
  return next == Status::PLAYING || next == Status::MATE;
}

constexpr bool is_legal_start(const Position& p) {
  const Square black{0, 0};
  return p.rook1 != black && p.rook2 != black && p.rook1 != p.rook2 && p.king != p.rook1 &&
         p.king != p.rook2 && !within(p.king, 1) && !in_check(p);
}

}  // namespace kinghunt
