#include "verifier/referee/defender.hpp"

#include <algorithm>
#include <tuple>

#include "reports/transcript.hpp"
#include "verifier/referee/opponent_model.hpp"

namespace kinghunt {
namespace {

constexpr int HORIZON = 3;  // White's moves.

// The ranks and files worth a rook's move within the horizon: those near Black, and one far out.
constexpr int ROOK_LINES[] = {0, -1, 1, -2, 2, -3, 3, -4, 4, -9, 9};

bool can_mate(const Position& p, int moves);

bool forces_mate(const Position& p, Move move, int moves) {
  if (!is_legal(p, move)) return false;
  const Position next = after(p, move);
  const Steps answers = replies(next);
  if (status(next, answers) != Status::PLAYING) return status(next, answers) == Status::MATE;
  for (const Square step : answers) {
    if (!can_mate(after_reply(next, step), moves - 1)) return false;
  }
  return true;
}

bool can_mate(const Position& p, int moves) {
  // Every mate has the kings two apart, and each half-move brings them at most one closer.
  if (moves == 0 || distance(p.king) > 2 * moves + 1) return false;
  for (const Square step : Steps{0757}) {
    if (forces_mate(p, {KING, step}, moves)) return true;
  }
  for (const Piece rook : {ROOK1, ROOK2}) {
    for (const int line : ROOK_LINES) {
      if (forces_mate(p, move_to(p, rook, {line, p[rook].y}), moves) ||
          forces_mate(p, move_to(p, rook, {p[rook].x, line}), moves)) {
        return true;
      }
    }
  }
  return false;
}

int moves_to_mate(const Position& p) {
  int moves = 1;
  while (moves <= HORIZON && !can_mate(p, moves)) ++moves;
  return moves;
}

// How much Black likes a position with White to move; the earlier items count first.
auto comfort(const Position& p) {
  const int nearest_rook = std::min(distance(p.rook1), distance(p.rook2));
  return std::tuple(distance(p.king), -nearest_rook, magnitude(p.king.x) + magnitude(p.king.y),
                    replies(p).size());
}

// Those of the steps that lead to the best position by one measure.
template <class Measure>
Steps best_steps(const Position& position, Steps steps, Measure measure) {
  Steps best{};
  decltype(measure(position)) most{};
  for (const Square step : steps) {
    const auto value = measure(after_reply(position, step));
    if (best.empty() || value > most) std::tie(best, most) = std::pair(Steps{}, value);
    if (value == most) best.bits |= Steps::bit(step);
  }
  return best;
}

std::optional<Square> earlier_answer(const Game& game, const Position& position) {
  const std::vector<Board> boards = boards_of(game);
  for (std::size_t i = 0; i < game.replies.size(); ++i) {
    if (relative(boards.at(2 * i + 1)) == position) return game.replies[i];
  }
  return std::nullopt;
}

}  // namespace

Square defend_stubbornly(const Game& so_far, const Board& now) {
  const Position position = relative(now);
  if (const std::optional<Square> step = earlier_answer(so_far, position)) return *step;

  const Steps safest = best_steps(position, replies(position), moves_to_mate);
  return *best_steps(position, OpponentModel(so_far).longest_lasting(position, safest), comfort);
}

}  // namespace kinghunt
