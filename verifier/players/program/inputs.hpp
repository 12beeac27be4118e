#pragma once

#include <string>
#include <vector>

#include "reports/game.hpp"

namespace kinghunt {

// All that a program has been told in a game, which is enough to bring it to its state again.
class Inputs {
 public:
  Inputs() = default;
  explicit Inputs(const Game& game) : start(game.start) {
    for (const Square step : game.replies) add(step);
  }

  void begin(const Board& board) {
    start = board;
    steps_.clear();
  }
  void add(Square step) { steps_ += static_cast<char>(3 * (step.y + 1) + step.x + 1); }

  [[nodiscard]] std::size_t reply_count() const { return steps_.size(); }
  [[nodiscard]] Square reply(std::size_t i) const { return {steps_[i] % 3 - 1, steps_[i] / 3 - 1}; }
  [[nodiscard]] std::vector<Square> replies() const {
    std::vector<Square> all(reply_count());
    for (std::size_t i = 0; i < all.size(); ++i) all[i] = reply(i);
    return all;
  }

  [[nodiscard]] bool leads_to(const Inputs& longer) const {
    return start == longer.start && longer.steps_.starts_with(steps_);
  }

  Board start{};

 private:
  std::string steps_;
};

}  // namespace kinghunt
