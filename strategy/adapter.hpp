// The "without loss of generality" of the proof. The board is turned once, before move 1, so that
// the sixteen images of a start all look the same to the strategy.
#pragma once

#include "board.hpp"
#include "symmetry.hpp"

namespace kinghunt {

// A way to look at the game: a symmetry of the board and a naming of the rooks.
struct Frame {
  Symmetry symmetry;
  bool swaps_rooks;

  constexpr Position view(const Position& p) const {
    Square a = symmetry(p.rook1);
    Square b = symmetry(p.rook2);
    return swaps_rooks ? Position{b, a, symmetry(p.king)} : Position{a, b, symmetry(p.king)};
  }
  constexpr Move real(Move seen) const {
    return {swaps_rooks && (seen.piece == ROOK1 || seen.piece == ROOK2) ? other(seen.piece)
                                                                        : seen.piece,
            symmetry.undo(seen.step)};
  }
};

constexpr Frame greater_rook_first(const Position& p, Symmetry symmetry) {
  return {symmetry, symmetry(p.rook1) < symmetry(p.rook2)};
}

// The frame in which (king, rook1, rook2) is greatest. The king then has 0 <= y <= x.
constexpr Frame orient(const Position& start) {
  const Symmetry turn = into_octant(start.king);
  const Square king = turn(start.king);
  if (king.y != 0 && king.y != king.x) return greater_rook_first(start, turn);

  // A reflection in the king's diagonal or axis leaves it in place, and the rooks decide.
  const Symmetry reflected{turn.index ^ (king.y != 0 ? 4 : turn.index < 4 ? 2 : 1)};
  const Position a = greater_rook_first(start, turn).view(start);
  const Position b = greater_rook_first(start, reflected).view(start);
  const bool reflects = a.rook1 != b.rook1 ? a.rook1 < b.rook1 : a.rook2 < b.rook2;
  return greater_rook_first(start, reflects ? reflected : turn);
}

// Follows one game and translates between the judge and the strategy.
class Adapter {
 public:
  constexpr explicit Adapter(const Board& start)
      : frame_(orient(relative(start))), seen_(frame_.view(relative(start))) {}

  // What the strategy is shown.
  constexpr const Position& position() const { return seen_; }

  // Takes the strategy's move and returns it as the judge must hear it.
  constexpr Move play(Move move) {
    seen_ = after(seen_, move);
    return frame_.real(move);
  }

  // Takes Black's step as the judge gave it.
  constexpr void reply(Square step) { seen_ = after_reply(seen_, frame_.symmetry(step)); }

 private:
  Frame frame_;
  Position seen_;
};

}  // namespace kinghunt
