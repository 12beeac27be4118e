// Squares, pieces, moves and positions of the unbounded board.
#pragma once

namespace kinghunt {

constexpr int sign(int n) { return static_cast<int>(n > 0) - static_cast<int>(n < 0); }
constexpr int magnitude(int n) { return n < 0 ? -n : n; }

// A square, or the step from one square to another.
struct Square {
  int x;
  int y;
};

constexpr bool operator==(Square a, Square b) { return a.x == b.x && a.y == b.y; }
constexpr bool operator!=(Square a, Square b) { return !(a == b); }
constexpr bool operator<(Square a, Square b) { return a.x != b.x ? a.x < b.x : a.y < b.y; }
constexpr Square operator+(Square a, Square b) { return {a.x + b.x, a.y + b.y}; }
constexpr Square operator-(Square a, Square b) { return {a.x - b.x, a.y - b.y}; }

// King steps from (0, 0) to a square, and between two squares.
constexpr int distance(Square s) {
  return magnitude(s.x) > magnitude(s.y) ? magnitude(s.x) : magnitude(s.y);
}
constexpr int distance(Square a, Square b) { return distance(a - b); }

enum Piece : int { ROOK1, ROOK2, KING };

constexpr Piece other(Piece rook) { return rook == ROOK1 ? ROOK2 : ROOK1; }
constexpr const char* name_of(Piece piece) {
  return piece == KING ? "K" : piece == ROOK1 ? "R1" : piece == ROOK2 ? "R2" : "?";
}

// Move{} is "no move" and tests false, so a rule that does not apply can return it.
struct Move {
  Piece piece;
  Square step;

  constexpr explicit operator bool() const { return step != Square{0, 0}; }
};

constexpr bool operator==(Move a, Move b) { return a.piece == b.piece && a.step == b.step; }
constexpr bool operator!=(Move a, Move b) { return !(a == b); }

// White's pieces as seen from the black king, which is always on (0, 0).
struct Position {
  Square rook1;
  Square rook2;
  Square king;

  constexpr Square operator[](Piece piece) const {
    return piece == KING ? king : piece == ROOK1 ? rook1 : rook2;
  }
};

constexpr bool operator==(const Position& a, const Position& b) {
  return a.rook1 == b.rook1 && a.rook2 == b.rook2 && a.king == b.king;
}
constexpr bool operator!=(const Position& a, const Position& b) { return !(a == b); }

constexpr Move move_to(const Position& p, Piece piece, Square target) {
  return {piece, target - p[piece]};
}

constexpr Position after(const Position& p, Move move) {
  return {move.piece == ROOK1 ? p.rook1 + move.step : p.rook1,
          move.piece == ROOK2 ? p.rook2 + move.step : p.rook2,
          move.piece == KING ? p.king + move.step : p.king};
}

// The black king stays on (0, 0), so its step shifts everything else the other way.
constexpr Position after_reply(const Position& p, Square step) {
  return {p.rook1 - step, p.rook2 - step, p.king - step};
}

// All four pieces in the judge's coordinates, in the order of the contest's input.
struct Board {
  Square black;
  Square rook1;
  Square rook2;
  Square king;
};

constexpr Position relative(const Board& b) {
  return {b.rook1 - b.black, b.rook2 - b.black, b.king - b.black};
}
constexpr Board place(const Position& p, Square black) {
  return {black, p.rook1 + black, p.rook2 + black, p.king + black};
}

constexpr bool operator==(const Board& a, const Board& b) {
  return a.black == b.black && relative(a) == relative(b);
}
constexpr Board after(const Board& b, Move move) {
  return place(after(relative(b), move), b.black);
}
constexpr Board after_reply(const Board& b, Square step) {
  return {b.black + step, b.rook1, b.rook2, b.king};
}

}  // namespace kinghunt
