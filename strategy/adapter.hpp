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
    return {symmetry(swaps_rooks ? p.rook2 : p.rook1), symmetry(swaps_rooks ? p.rook1 : p.rook2),
            symmetry(p.king)};
  }
  constexpr Move real(Move seen) const {
    return {swaps_rooks && seen.piece != KING ? other(seen.piece) : seen.piece,
            symmetry.undo(seen.step)};
  }
};

constexpr Frame greater_rook_first(const Position& p, Symmetry symmetry) {
  return {symmetry, symmetry(p.rook1) < symmetry(p.rook2)};
}

// The frame in which (king, rook1, rook2) is greatest. The king then has 0 <= y <= x.
constexpr Frame orient(const Position& start) {
  Frame best = greater_rook_first(start, into_octant(start.king));
  const Square king = best.symmetry(start.king);
  if (king.y != 0 && king.y != king.x) return best;

  // On an axis or a diagonal two symmetries agree on the king, and the rooks decide.
  for (int index = 0; index < SYMMETRIES; ++index) {
    if (Symmetry{index}(start.king) != king) continue;
    const Frame frame = greater_rook_first(start, Symmetry{index});
    const Position held = best.view(start);
    const Position rival = frame.view(start);
    if (held.rook1 != rival.rook1 ? held.rook1 < rival.rook1 : held.rook2 < rival.rook2) {
      best = frame;
    }
  }
  return best;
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
