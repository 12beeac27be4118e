#include "verifier/hunt/tactics.hpp"

#include <array>
#include <cmath>

#include "strategy/rules.hpp"
#include "verifier/referee/random.hpp"

namespace kinghunt {
namespace {

// A rook that waits further off than this may drift without changing the game.
constexpr int CYCLE_REACH = 6;
constexpr int MOVES_PER_RANDOM_REPLY = 200;

constexpr std::array<Square, 8> HEADINGS = {
    {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}};

double length(Square s) { return std::sqrt(s.x * s.x + s.y * s.y); }

Position shape_of(const Position& position) { return with_rooks_clamped(position, CYCLE_REACH); }

// The reply that comes back to the latest shape that the game has had before. Taking it again and
// again goes round the whole cycle.
std::optional<Square> repetition(const Game& game, const Position& now) {
  const Steps legal = replies(now);
  Position earlier = now;
  for (std::size_t ply = game.moves.size(); ply-- > 0;) {
    earlier = after(earlier, {game.moves[ply].piece, Square{} - game.moves[ply].step});
    const Square step = now.king - earlier.king;
    if (legal.contains(step) && shape_of(after_reply(now, step)) == shape_of(earlier)) return step;
    if (ply > 0) earlier = after_reply(earlier, Square{} - game.replies[ply - 1]);
  }
  return std::nullopt;
}

template <class Merit>
Square best_reply(const Game& game, const Board& now, Merit merit) {
  const Square last_reply = game.replies.empty() ? Square{} : game.replies.back();
  const int number = static_cast<int>(game.moves.size()) + 1;
  Square best{};
  double best_merit = -HUGE_VAL;
  for (const Square step : replies(relative(now))) {
    const double step_merit = merit(GameState{after_reply(now, step), number, step, last_reply});
    if (step_merit <= best_merit) continue;
    best = step;
    best_merit = step_merit;
  }
  return best;
}

class Tactician {
 public:
  Tactician(Tactics tactics, const Experience& experience, std::uint64_t seed)
      : tactics_(tactics), experience_(&experience), random_(seed) {}

  std::optional<Square> operator()(const Game& game, const Board& now) {
    const bool opening = std::ssize(game.moves) <= tactics_.opening_moves;
    const Tactic tactic = opening ? tactics_.opening : tactics_.ending;
    // RESIST learns a true cycle by itself, and a false one would lead it astray.
    if (tactic != Tactic::RESIST && (opening || repeats_to_the_end_)) {
      if (const std::optional<Square> step = repetition(game, relative(now))) return step;
    }
    const bool at_random = tactic == Tactic::RESIST && random_.one_in(MOVES_PER_RANDOM_REPLY);
    return best_reply(game, now, [&](const GameState& next) {
      return (at_random ? 0 : merit(tactic, next)) + 0.1 * random_.fraction();
    });
  }

 private:
  [[nodiscard]] double merit(Tactic tactic, const GameState& next) const {
    const Position position = relative(next.board);
    switch (tactic) {
      // A longer game shows more for the price of one start-up.
      case Tactic::EXPLORE:
        return experience_->novelty.of(next) + 0.1 * experience_->lengths.estimate(position);
      case Tactic::RESIST: return experience_->lengths.estimate(position);
      case Tactic::RUN: return -length(next.last_reply - heading_);
      case Tactic::WEAVE:
        return -length(next.last_reply - (next.number % 2 == 0 ? heading_ : other_heading_));
      case Tactic::FLEE: return length(position.king);
      case Tactic::CHARGE: return -length(position.king);
      case Tactic::STRAY: return distance(next.board.black) + 0.2 * length(position.king);
      default: return -length(position[target_]);
    }
  }

  Tactics tactics_;
  const Experience* experience_;
  Random random_;
  bool repeats_to_the_end_ = !random_.one_in(3);
  Square heading_ = random_.pick(HEADINGS);
  Square other_heading_ = random_.pick(HEADINGS);
  Piece target_ = random_.one_in(2) ? ROOK1 : ROOK2;
};

}  // namespace

Defender tactician(Tactics tactics, const Experience& experience, std::uint64_t seed) {
  return Tactician(tactics, experience, seed);
}

Defender homing(const Game& lost) {
  const Position goal = shape_of(relative(states_of(lost).back().board));
  return [goal](const Game& game, const Board& now) -> std::optional<Square> {
    if (const std::optional<Square> step = repetition(game, relative(now))) return step;
    return best_reply(game, now, [&](const GameState& next) {
      const Position shape = shape_of(relative(next.board));
      return -(length(shape.rook1 - goal.rook1) + length(shape.rook2 - goal.rook2) +
               2 * length(shape.king - goal.king));
    });
  };
}

}  // namespace kinghunt
