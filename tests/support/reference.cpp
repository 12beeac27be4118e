#include "tests/support/reference.hpp"

#include <algorithm>
#include <stdexcept>
#include <string_view>
#include <unordered_map>

#include "strategy/adapter.hpp"
#include "verifier/audit/chess.hpp"

namespace kinghunt::test {
namespace {

using namespace chess;

Point point(Square s) { return {s.x, s.y}; }
Square square(Point p) { return {static_cast<int>(p.x), static_cast<int>(p.y)}; }

// Makes White's move. TOO_LONG stands for a game that goes on.
[[gnu::flatten]] std::optional<Failure> white_plays(Men& men, Move move) {
  const Man man = move.piece == KING ? WHITE_KING : move.piece == ROOK1 ? FIRST_ROOK : SECOND_ROOK;
  if (!white_may(men, man, point(move.step))) return Failure::ILLEGAL_MOVE;
  men = moved(men, man, point(move.step));
  bool black_can_move = false;
  for (const Point step : DIRECTIONS) {
    if (!black_may(men, step)) continue;
    if (rook_is_taken(moved(men, BLACK_KING, step))) return Failure::ROOK_CAPTURED;
    black_can_move = true;
  }
  if (black_can_move) return Failure::TOO_LONG;
  return black_is_attacked(men) ? std::nullopt : std::optional(Failure::STALEMATE);
}

// All that a submission holds between two moves.
struct Submission {
  Adapter adapter;
  std::optional<StrategyTurn> last_turn;

  Move move(const Module& strategy) {
    StrategyTurn turn{.position = adapter.position(),
                      .previous = last_turn ? &*last_turn : nullptr};
    const int ticks = 0;
    Batch batch{&turn, 1, &ticks, 0};
    strategy.play(batch);
    last_turn = turn;
    return adapter.play(turn.decision.move);
  }
};

class Reference {
 public:
  static constexpr int NO_MATE = 1000;

  explicit Reference(const Module& strategy) : strategy_(strategy) {}

  // The longest game from here, with White to move; NO_MATE unless every game is won in time.
  // Flattened, or it would call the tests' unoptimised copies of inline functions.
  [[gnu::flatten]] int longest(Men men, Submission white, int moves_left) {
    if (moves_left == 0) return NO_MATE;
    const std::optional<Failure> ending = white_plays(men, white.move(strategy_));
    if (ending != Failure::TOO_LONG) return ending ? NO_MATE : 1;

    Known& known = known_[state_of(men, white)];
    if (known.mate != 0) return known.mate <= moves_left ? known.mate : NO_MATE;
    if (moves_left <= known.too_few_moves) return NO_MATE;
    int worst = 0;
    for (const Point step : DIRECTIONS) {
      if (worst == NO_MATE || !black_may(men, step)) continue;
      Submission told = white;
      told.adapter.reply(square(step));
      worst = std::max(worst, longest(moved(men, BLACK_KING, step), told, moves_left - 1));
    }
    if (worst != NO_MATE) return known.mate = worst + 1;
    known.too_few_moves = std::max(known.too_few_moves, moves_left);
    return NO_MATE;
  }

 private:
  struct Known {
    int mate = 0;
    int too_few_moves = 0;
  };

  using State = std::array<long, 11>;
  struct Hash {
    std::size_t operator()(const State& state) const {
      return std::hash<std::string_view>()({reinterpret_cast<const char*>(&state), sizeof state});
    }
  };

  // The rules have no origin, so how the men stand to one another is all that matters.
  static State state_of(const Men& men, const Submission& white) {
    State state{static_cast<long>(white.last_turn->memory.words[0]),
                static_cast<long>(white.last_turn->memory.words[1])};
    std::size_t next = 2;
    for (const Man man : {FIRST_ROOK, SECOND_ROOK, WHITE_KING}) {
      state.at(next++) = men[man].x - men[BLACK_KING].x;
      state.at(next++) = men[man].y - men[BLACK_KING].y;
    }
    Adapter probe = white.adapter;
    const Move turned = probe.play({ROOK1, {1, 2}});  // Shows the adapter's frame.
    state.at(next++) = turned.piece;
    state.at(next++) = turned.step.x;
    state.at(next++) = turned.step.y;
    return state;
  }

  const Module& strategy_;
  std::unordered_map<State, Known, Hash> known_;
};

}  // namespace

ReferenceCounts reference_verify(const Module& strategy, int radius, int max_moves) {
  std::vector<Point> squares;
  for (long x = -radius; x <= radius; ++x) {
    for (long y = -radius; y <= radius; ++y) squares.push_back({x, y});
  }
  Reference reference(strategy);
  ReferenceCounts counts;
  for (const Point black : squares) {
    for (const Point rook1 : squares) {
      for (const Point rook2 : squares) {
        for (const Point king : squares) {
          if (!is_start({black, rook1, rook2, king})) continue;
          const Adapter adapter({square(black), square(rook1), square(rook2), square(king)});
          const int moves = reference.longest({black, rook1, rook2, king}, {adapter}, max_moves);
          ++(moves == Reference::NO_MATE ? counts.lost : counts.mate_lengths[moves]);
        }
      }
    }
  }
  return counts;
}

std::optional<Failure> reference_ending(const Game& game) {
  const auto& [black, rook1, rook2, king] = game.start;
  Men men = {point(black), point(rook1), point(rook2), point(king)};
  if (!is_start(men)) throw std::logic_error("the start is illegal");
  for (std::size_t i = 0; i < game.moves.size(); ++i) {
    const std::optional<Failure> ending = white_plays(men, game.moves[i]);
    if (i == game.replies.size()) return ending;
    if (ending != Failure::TOO_LONG || !black_may(men, point(game.replies[i]))) {
      throw std::logic_error("the record goes on illegally");
    }
    men = moved(men, BLACK_KING, point(game.replies[i]));
  }
  return Failure::TOO_LONG;
}

}  // namespace kinghunt::test
