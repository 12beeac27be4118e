// What a hunt has shown the solution so far. It only guides the search, so its tables have a
// fixed size and may collide.
#pragma once

#include <cstdint>
#include <vector>

#include "reports/game.hpp"

namespace kinghunt {

// A moment at which White is asked for a move.
struct Turn {
  Board board{};
  int number = 1;
  Square last_reply{};  // (0, 0) where there was none.
  Square reply_before{};

  [[nodiscard]] Turn then(Move move, Square reply) const {
    return {after_reply(after(board, move), reply), number + 1, reply, last_reply};
  }
};

// One more than the game has replies.
std::vector<Turn> turns_of(const Game& game);

// The position with every rook coordinate beyond `reach` counted as just "far".
Position blur(const Position& position, int reach);

class Atlas {
 public:
  // A branch in a solution tests a few things at a time, so a turn is seen through a dozen
  // features, such as one rook with the king. This is high if many of them are new or rare.
  [[nodiscard]] double novelty(const Turn& turn) const;

  // The most moves that White has needed from this position or one like it; else a guess.
  [[nodiscard]] int resistance(const Position& position) const;

  // Makes a turn less novel as soon as a game is planned for it.
  void visit(const Turn& turn);
  void record(const Game& game);

  // Lower bounds.
  [[nodiscard]] std::uint64_t starts() const { return starts_.count; }
  [[nodiscard]] std::uint64_t positions() const { return positions_.count; }

 private:
  static constexpr std::size_t SLOTS = 1 << 22;

  struct Census {
    void add(std::uint64_t hash);

    std::vector<bool> seen = std::vector<bool>(8 * SLOTS);
    std::uint64_t count = 0;
  };

  std::vector<std::uint8_t> visits_ = std::vector<std::uint8_t>(2 * SLOTS);
  std::vector<std::uint8_t> moves_needed_ = std::vector<std::uint8_t>(SLOTS);
  Census starts_;
  Census positions_;
};

}  // namespace kinghunt
