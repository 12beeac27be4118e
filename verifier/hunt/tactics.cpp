#include "verifier/hunt/tactics.hpp"

#include <array>
#include <cmath>

#include "strategy/rules.hpp"
#include "verifier/referee/dice.hpp"

namespace kinghunt {
namespace {

// A rook that waits further off than this may drift without changing the game.
constexpr int CYCLE_REACH = 6;
constexpr int LATEST_CHANGE = 16;

constexpr std::array<Square, 8> HEADINGS = {
    {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}};

double length(Square s) { return std::sqrt(s.x * s.x + s.y * s.y); }

Position shape_of(const Turn& turn) { return blur(relative(turn.board), CYCLE_REACH); }

// The reply that comes back to the latest shape that the game has had before. Taking it again and
// again goes round the whole cycle.
std::optional<Square> repetition(const std::vector<Turn>& turns, Move move, Steps legal) {
  for (auto earlier = turns.rbegin(); earlier != turns.rend(); ++earlier) {
    for (const Square step : legal) {
      if (shape_of(turns.back().then(move, step)) == shape_of(*earlier)) return step;
    }
  }
  return std::nullopt;
}

// A reply that repeats the game, or else the one with the greatest merit.
template <class Merit>
std::optional<Square> choose(const Game& game, const Board& now, Merit merit) {
  const std::vector<Turn> turns = turns_of(game);
  const Steps legal = replies(relative(now));
  std::optional<Square> best = repetition(turns, game.moves.back(), legal);
  if (best) return best;
  double best_merit = 0;
  for (const Square step : legal) {
    const double step_merit = merit(turns.back().then(game.moves.back(), step));
    if (best && step_merit <= best_merit) continue;
    best = step;
    best_merit = step_merit;
  }
  return best;
}

class Tactician {
 public:
  Tactician(Tactic opening, Tactic ending, const Atlas& atlas, std::uint64_t seed)
      : opening_(opening), ending_(ending), atlas_(&atlas), dice_(seed) {}

  std::optional<Square> operator()(const Game& game, const Board& now) {
    return choose(game, now, [this](const Turn& next) {
      const double tie_break = 0.1 * dice_.fraction();
      return merit(next.number <= change_ ? opening_ : ending_, next) + tie_break;
    });
  }

 private:
  double merit(Tactic tactic, const Turn& next) {
    const Position position = relative(next.board);
    switch (tactic) {
      // A longer game shows more for the price of one start-up.
      case Tactic::EXPLORE: return atlas_->novelty(next) + 0.5 * atlas_->resistance(position);
      case Tactic::RESIST:
        return atlas_->resistance(position) + 0.1 * atlas_->novelty(next) + dice_.fraction();
      case Tactic::RUN: return -length(next.last_reply - heading_);
      case Tactic::WEAVE:
        return -length(next.last_reply - (next.number % 2 == 0 ? heading_ : other_heading_));
      case Tactic::FLEE: return length(position.king);
      case Tactic::CHARGE: return -length(position.king);
      case Tactic::STRAY: return distance(next.board.black) + 0.2 * length(position.king);
      default: return -length(position[prey_]);
    }
  }

  Tactic opening_;
  Tactic ending_;
  const Atlas* atlas_;
  Dice dice_;
  int change_ = dice_.between(2, LATEST_CHANGE);
  Square heading_ = dice_.pick(HEADINGS);
  Square other_heading_ = dice_.pick(HEADINGS);
  Piece prey_ = dice_.one_in(2) ? ROOK1 : ROOK2;
};

}  // namespace

Defender tactician(Tactic opening, Tactic ending, const Atlas& atlas, std::uint64_t seed) {
  return Tactician(opening, ending, atlas, seed);
}

Defender homing(const Game& lost) {
  return [goal = shape_of(turns_of(lost).back())](const Game& game, const Board& now) {
    return choose(game, now, [&](const Turn& next) {
      const Position shape = shape_of(next);
      return -(length(shape.rook1 - goal.rook1) + length(shape.rook2 - goal.rook2) +
               2 * length(shape.king - goal.king));
    });
  };
}

}  // namespace kinghunt
