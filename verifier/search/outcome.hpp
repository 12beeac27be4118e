#pragma once

#include <cassert>
#include <cstdint>
#include <utility>

#include "reports/game.hpp"

namespace kinghunt {

// How the game ends after one of White's moves, counted from that move, against the best defence.
//
//   high byte 0           won, and the low byte is the longest way to mate; all zero is unknown
//   high byte 1 to 255    lost: the cause of the first losing line, and the low byte is its length
//
// "Lost" means that no mate within the move limit is forced even if the count starts here, so an
// outcome holds however late in a game the state is reached.
class Outcome {
 public:
  // A cause is a kind of failure and, for the three kinds that are one bad move, its rule.
  static constexpr int CAUSES = 255;

  constexpr Outcome() = default;
  constexpr explicit Outcome(std::uint16_t bits) : bits_(bits) {}

  static constexpr Outcome mate_in(int moves) { return pack(0, moves); }
  static constexpr Outcome loss(Failure kind, int moves = 1) {
    return pack(std::to_underlying(kind) + 1, moves);
  }

  // The line meets hidden state. It is ordered among the losses, so that every run agrees on which
  // comes first, but it is not a Failure: replaying it throws Unprovable.
  static constexpr Outcome hidden_state() { return pack(HIDDEN_STATE + 1, 1); }

  [[nodiscard]] constexpr std::uint16_t bits() const { return bits_; }
  [[nodiscard]] constexpr bool known() const { return bits_ != 0; }
  [[nodiscard]] constexpr bool lost() const { return bits_ > 0xFF; }
  [[nodiscard]] constexpr bool won() const { return known() && !lost(); }
  [[nodiscard]] constexpr int moves() const { return bits_ & 0xFF; }
  [[nodiscard]] constexpr int cause() const { return (bits_ >> 8) - 1; }
  [[nodiscard]] constexpr bool meets_hidden_state() const { return cause() == HIDDEN_STATE; }
  [[nodiscard]] constexpr bool is(Failure failure) const {
    return lost() && !meets_hidden_state() && kind() == failure;
  }
  [[nodiscard]] constexpr bool ends_in_bad_move() const {
    return lost() && (cause() < BLAMED_KINDS || cause() >= KINDS);
  }
  [[nodiscard]] constexpr Failure kind() const {
    assert(lost() && !meets_hidden_state());
    return static_cast<Failure>(cause() < KINDS ? cause() : (cause() - KINDS) % BLAMED_KINDS);
  }
  // 0 if no rule is to blame.
  [[nodiscard]] constexpr int rule() const {
    return cause() < KINDS ? 0 : (cause() - KINDS) / BLAMED_KINDS + 1;
  }

  // The outcome of a move that `rule` chose. The rule is to blame if that very move loses.
  [[nodiscard]] constexpr Outcome chosen_by(int rule) const {
    if (!lost() || moves() != 1 || cause() >= BLAMED_KINDS || rule < 1) return *this;
    const int blamed = KINDS + (rule - 1) * BLAMED_KINDS + cause();
    return blamed < CAUSES ? pack(blamed + 1, 1) : *this;
  }

  // The same ending, seen from `moves_earlier` moves before.
  [[nodiscard]] constexpr Outcome delayed(int moves_earlier, int max_moves) const {
    if (moves() + moves_earlier > max_moves || *this == too_long()) return too_long();
    return pack(bits_ >> 8, moves() + moves_earlier);
  }

  static constexpr Outcome too_long() { return loss(Failure::TOO_LONG, 0); }

  constexpr bool operator==(const Outcome&) const = default;

 private:
  static constexpr int HIDDEN_STATE = FAILURE_NAMES.size();
  static constexpr int KINDS = HIDDEN_STATE + 1;
  static constexpr int BLAMED_KINDS = std::to_underlying(Failure::STALEMATE) + 1;

  static constexpr Outcome pack(int high, int low) {
    return Outcome(static_cast<std::uint16_t>(high << 8 | low));
  }

  std::uint16_t bits_ = 0;
};

}  // namespace kinghunt
