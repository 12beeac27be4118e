#include "verifier/audit/audit.hpp"

#include <fmt/format.h>

#include <atomic>
#include <mutex>

#include "verifier/audit/chess.hpp"
#include "verifier/players/strategy/cursor.hpp"
#include "verifier/system/stop.hpp"
#include "verifier/system/threads.hpp"

namespace kinghunt {
namespace {

using namespace chess;

Point point(Square s) { return {s.x, s.y}; }
Square square(Point p) { return {static_cast<int>(p.x), static_cast<int>(p.y)}; }

Men men_of(const Position& p) { return {{{0, 0}, point(p.rook1), point(p.rook2), point(p.king)}}; }

Position seen_from_black(const Men& men) {
  const auto seen = [&](Man man) {
    return square({men[man].x - men[BLACK_KING].x, men[man].y - men[BLACK_KING].y});
  };
  return {seen(FIRST_ROOK), seen(SECOND_ROOK), seen(WHITE_KING)};
}

[[noreturn]] void object(const char* finding, const Men& men) {
  std::string where;
  for (const Point man : men) where += fmt::format(" {} {}", man.x, man.y);
  throw Contradiction(fmt::format("the audit disagrees with the search: {} at{}", finding, where));
}

void require(bool holds, const char* finding, const Men& men) {
  if (!holds) [[unlikely]]
    object(finding, men);
}

Men after_legal(const Men& men, Move move) {
  require(move.piece == ROOK1 || move.piece == ROOK2 || move.piece == KING, "an unknown piece",
          men);
  const Man man = move.piece == KING ? WHITE_KING : move.piece == ROOK1 ? FIRST_ROOK : SECOND_ROOK;
  require(white_may(men, man, point(move.step)), "an illegal move", men);
  return moved(men, man, point(move.step));
}

// The eight ways to turn the board: none to three quarter turns, then the same after a flip.
Point turned(Point p, int way) {
  if (way >= 4) p.y = -p.y;
  for (int quarter = 0; quarter < way % 4; ++quarter) p = {-p.y, p.x};
  return p;
}

// One thread's share of the audit.
class Auditor {
 public:
  Auditor(Strategy& strategy, Memo& claims, const Result& result,
          Frame (*choose_frame)(const Position&))
      : caller_(strategy), claims_(claims), result_(result), choose_frame_(choose_frame) {}

  void check_claim(const Position& position, const StrategyMemory& memory, Outcome claim) {
    const Men men = men_of(position);
    require(claim.won(), "a lost state", men);
    const StrategyTurn previous{.memory = memory};
    bool black_can_move = false;
    for (const Point step : DIRECTIONS) {
      if (!black_may(men, step)) continue;
      black_can_move = true;
      const Men next = moved(men, BLACK_KING, step);
      require(!rook_is_taken(next), "a rook can be taken", men);
      require(answer(&previous, seen_from_black(next)).moves < claim.moves(),
              "a reply that is no nearer to mate", men);
    }
    require(black_can_move || black_is_attacked(men), "a stalemate", men);
  }

  // Checks every start with the white king on an image of `king`. The images of one start are
  // taken together only so that the strategy need not repeat its answer.
  [[gnu::flatten]] void check_starts(Point king, const StopToken& stop) {
    std::vector<int> ways;  // One for each distinct image of the king.
    for (int way = 0; way < 8; ++way) {
      const auto same = [&](int earlier) { return turned(king, earlier) == turned(king, way); };
      if (std::none_of(ways.begin(), ways.end(), same)) ways.push_back(way);
    }
    const long reach = 2L * result_.radius;
    std::vector<Point> squares;
    for (long x = king.x - reach; x <= reach; ++x) {
      for (long y = king.y - reach; y <= reach; ++y) squares.push_back({x, y});
    }
    for (std::size_t i = 0; i < squares.size(); ++i) {
      stop.throw_if_requested();
      for (std::size_t j = 0; j < i; ++j) {
        const std::uint64_t count = placements({{{0, 0}, squares[i], squares[j], king}});
        if (count == 0) continue;
        for (const int way : ways) {
          const Point a = turned(squares[i], way);
          const Point b = turned(squares[j], way);
          check_start({{{0, 0}, a, b, turned(king, way)}}, count);
          check_start({{{0, 0}, b, a, turned(king, way)}}, count);
        }
      }
    }
  }

  std::array<std::uint64_t, MAX_MOVE_LIMIT + 1> mate_lengths{};

 private:
  struct Answered {
    Position position{};
    Move move{};
    Position next{};
    int moves = 0;
  };

  // The strategy's move, which must be legal and lead to a claim.
  Answered answer(const StrategyTurn* previous, const Position& position) {
    StrategyTurn turn{.position = position, .previous = previous};
    caller_.play({&turn, 1});
    const Men men = men_of(position);
    const Position next = seen_from_black(after_legal(men, turn.decision.move));
    const Outcome claim(claims_.cell(next, turn.memory));
    require(claim.won(), "a move to a state that is not proved", men);
    return {position, turn.decision.move, next, claim.moves()};
  }

  // In how many places the four men fit on the board.
  [[nodiscard]] std::uint64_t placements(const Men& men) const {
    const auto room = [&](long Point::*axis) {
      const auto [low, high] =
          std::minmax({men[0].*axis, men[1].*axis, men[2].*axis, men[3].*axis});
      return static_cast<std::uint64_t>(std::max(0L, 2 * result_.radius + 1 - (high - low)));
    };
    return room(&Point::x) * room(&Point::y);
  }

  void check_start(const Men& men, std::uint64_t count) {
    if (!is_start(men)) return;
    const Position real = seen_from_black(men);
    const Frame frame = choose_frame_(real);
    if (const Position seen = frame.view(real); seen != last_.position)
      last_ = answer(nullptr, seen);
    require(last_.moves <= result_.max_moves, "a mate after the move limit", men);
    require(frame.view(seen_from_black(after_legal(men, frame.real(last_.move)))) == last_.next,
            "a move that the adapter maps wrongly", men);
    mate_lengths[static_cast<std::size_t>(last_.moves)] += count;
  }

  Strategy::Caller caller_;
  Memo::Cursor claims_;
  const Result& result_;
  Frame (*choose_frame_)(const Position&);
  Answered last_;
};

// The claims are about the turned board, so each frame must turn it rigidly, and turn moves back.
void check_frames() {
  const Men probe = {{{0, 0}, {7, 2}, {-3, 11}, {5, -13}}};
  for (int index = 0; index < SYMMETRIES; ++index) {
    const Symmetry symmetry{index};
    int way = 0;
    while (way < 8 && turned(probe[1], way) != point(symmetry(square(probe[1])))) ++way;
    for (long x = -100; x <= 100; ++x) {
      for (long y = -100; y <= 100; ++y) {
        const Square image = symmetry(square({x, y}));
        require(point(image) == turned({x, y}, way) && symmetry.undo(image) == square({x, y}),
                "a frame that is no symmetry", probe);
      }
    }
  }
}

}  // namespace

void audit(Strategy& strategy, Memo& claims, const Result& result, int threads,
           const StopToken& stop, Frame (*choose_frame)(const Position&)) {
  check_frames();
  std::vector<Point> kings;
  for (long x = 0; x <= 2L * result.radius; ++x) {
    for (long y = 0; y <= x; ++y) kings.push_back({x, y});
  }

  std::atomic<int> next_part = 0;
  std::atomic<std::size_t> next_king = 0;
  std::mutex mutex;
  std::map<int, std::uint64_t> mate_lengths;
  Threads(threads).run([&] {
    Auditor auditor(strategy, claims, result, choose_frame);
    for (int part = next_part++; part < Memo::PARTS; part = next_part++) {
      stop.throw_if_requested();
      claims.for_each(part, std::bind_front(&Auditor::check_claim, &auditor));
    }
    for (std::size_t king = next_king++; king < kings.size(); king = next_king++)
      auditor.check_starts(kings[king], stop);

    const std::lock_guard lock(mutex);
    for (int moves = 0; const std::uint64_t starts : auditor.mate_lengths) {
      if (starts != 0) mate_lengths[moves] += starts;
      ++moves;
    }
  });

  std::uint64_t total = 0;
  for (const auto& [moves, starts] : mate_lengths) total += starts;
  if (total != result.total_starts || mate_lengths != result.tally.mate_lengths) {
    throw Contradiction(fmt::format(
        "the audit disagrees with the search: it counts {} starts, or other mate lengths", total));
  }
}

}  // namespace kinghunt
