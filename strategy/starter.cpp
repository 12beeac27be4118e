// A strategy for King hunt. It does not win yet: `kinghunt verify` on this file shows why.
//
// A Position holds the squares rook1, rook2 and king, as seen from the black king on (0, 0).
// A Move is a piece and a step, such as Move{KING, {-1, 0}}. Move{} is no move and tests false.
// after(p, move) is the next position. Of that, replies() gives Black's legal steps, and status()
// says PLAYING, MATE, STALEMATE or ROOK_HANGS.
#include <initializer_list>

#include "kinghunt.hpp"

using namespace kinghunt;

// Optional: up to 16 bytes that last for one game and start as zeros. Keep no state anywhere else.
struct Memory {
  bool sent_away[2];
};

// The move to `target`, unless it is illegal, gives away a rook or stalemates.
static Move try_move(const Position& p, Piece piece, Square target) {
  const Move move = move_to(p, piece, target);
  return is_safe(p, move) ? move : Move{};
}

// The first rule that applies chooses the move. RULE names it in counterexamples and coverage.
Decision play(const Position& p, Memory& memory) {
  for (Move m : {try_move(p, ROOK1, {0, p.rook1.y}), try_move(p, ROOK2, {p.rook2.x, 0})}) {
    if (m && status(after(p, m)) == Status::MATE) return RULE("mate", m);
  }

  // Rook 1 goes far along its rank, and rook 2 far along its file.
  for (Piece rook : {ROOK1, ROOK2}) {
    for (int place : {-50, 50}) {
      const Square target = rook == ROOK1 ? Square{place, p.rook1.y} : Square{p.rook2.x, place};
      const Move m = try_move(p, rook, target);
      if (!m || memory.sent_away[rook]) continue;
      memory.sent_away[rook] = true;
      return RULE("send a rook away", m);
    }
  }

  // A fence is a rook on the line just behind Black, as seen from the white king.
  const Move rank_fence = try_move(p, ROOK1, {p.rook1.x, p.king.y < 0 ? 1 : -1});
  const Move file_fence = try_move(p, ROOK2, {p.king.x < 0 ? 1 : -1, p.rook2.y});
  const bool king_is_beside = magnitude(p.king.x) >= magnitude(p.king.y);
  if (Move m = king_is_beside ? file_fence : rank_fence) return RULE("cut off the retreat", m);

  const Square nearer = p.king - Square{sign(p.king.x), sign(p.king.y)};
  if (Move m = try_move(p, KING, nearer)) return RULE("walk the king up", m);

  if (Move m = king_is_beside ? rank_fence : file_fence) return RULE("close the side", m);
  return RULE("wait", Move{ROOK1, {sign(p.rook1.x), 0}});
}
