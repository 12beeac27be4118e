#include "verifier/audit/audit.hpp"

#include <fmt/format.h>

#include <atomic>
#include <mutex>

#include "verifier/audit/chess.hpp"
#include "verifier/players/strategy/cursor.hpp"
#include "verifier/system/hot_loop.hpp"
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

Man man_of(Piece piece) {
  return piece == KING ? WHITE_KING : piece == ROOK1 ? FIRST_ROOK : SECOND_ROOK;
}

Men after_legal(const Men& men, Move move) {
  require(move.piece == ROOK1 || move.piece == ROOK2 || move.piece == KING, "an unknown piece",
          men);
  require(white_may(men, man_of(move.piece), point(move.step)), "an illegal move", men);
  return moved(men, man_of(move.piece), point(move.step));
}

// The eight ways to turn the board: none to three quarter turns, then the same after a flip.
Point turned(Point p, int way) {
  if ((way & 4) != 0) p = {p.x, -p.y};
  if ((way & 2) != 0) p = {-p.x, -p.y};
  return (way & 1) != 0 ? Point{-p.y, p.x} : p;
}

// One thread's share of the audit.
class Auditor {
 public:
  Auditor(Strategy& strategy, Memo& claims, const Result& result)
      : caller_(strategy), claims_(claims), result_(result) {}

  KINGHUNT_HOT_LOOP void check_claim(const Position& position, const StrategyMemory& memory,
                                     Outcome claim) {
    const Men men = men_of(position);
    require(claim.won(), "a lost state", men);
    const StrategyTurn previous{.memory = memory};
    turns_.clear();
    for (const Point step : DIRECTIONS) {
      if (!black_may(men, step)) continue;
      const Men next = moved(men, BLACK_KING, step);
      require(!rook_is_taken(next), "a rook can be taken", men);
      turns_.push_back({.position = seen_from_black(next), .previous = &previous});
    }
    require(!turns_.empty() || black_is_attacked(men), "a stalemate", men);
    ask_strategy();
    for (const StrategyTurn& turn : turns_) {
      require(moves_claimed(turn) < claim.moves(), "a reply that is no nearer to mate", men);
    }
  }

  // Checks each start with the rooks on `a` and `b` and the king in the octant 0 <= y <= x, and
  // each of its images. The rules are the same on a turned board, so the images are starts too.
  template <class ChooseFrame>
  KINGHUNT_HOT_LOOP void check_starts(Point a, Point b, ChooseFrame choose_frame) {
    turns_.clear();
    starts_.clear();
    for (long y = 0; placements({{{0, 0}, a, b, {y, y}}}) != 0; ++y) {
      for (Point king{y, y}; const std::uint64_t count = placements({{{0, 0}, a, b, king}});
           ++king.x) {
        if (is_start({{{0, 0}, a, b, king}})) add_images(a, b, king, count, choose_frame);
      }
    }
    ask_strategy();
    for (std::size_t i = 0; i < turns_.size(); ++i) {
      const int moves = moves_claimed(turns_[i]);
      require(moves <= result_.max_moves, "a mate after the move limit",
              men_of(turns_[i].position));
      mate_lengths[static_cast<std::size_t>(moves)] += starts_[i];
    }
  }

  std::array<std::uint64_t, MAX_MOVE_LIMIT + 1> mate_lengths{};

 private:
  // Lists what the adapter shows the strategy for each image. Equal views are listed once.
  template <class ChooseFrame>
  void add_images(Point a, Point b, Point king, std::uint64_t count, ChooseFrame choose_frame) {
    const auto view = [&](Point first, Point second, int way) {
      const Position real{square(turned(first, way)), square(turned(second, way)),
                          square(turned(king, way))};
      return choose_frame(real).view(real);
    };
    const Position shown = view(a, b, 0);
    std::uint64_t shown_starts = 0;
    const auto add = [&](const Position& seen) {
      if (seen == shown) {
        shown_starts += count;
      } else {
        list(seen, count);
      }
    };
    // For a king on an axis or a diagonal, the flips would only repeat the quarter turns.
    const int ways = king.y == 0 || king.y == king.x ? 4 : 8;
#pragma GCC unroll 8
    for (int way = 0; way < 8; ++way) {
      if (way == ways) break;
      add(view(a, b, way));
      add(view(b, a, way));
    }
    list(shown, shown_starts);
  }

  void list(const Position& seen, std::uint64_t starts) {
    turns_.push_back({.position = seen});
    starts_.push_back(starts);
  }

  void ask_strategy() {
    for (std::span<StrategyTurn> rest = turns_; !rest.empty();) {
      rest = rest.subspan(caller_.play(rest));
    }
  }

  // The strategy's move must be legal and lead to a claim.
  int moves_claimed(const StrategyTurn& turn) {
    const Men men = men_of(turn.position);
    const Outcome claim(
        claims_.cell(seen_from_black(after_legal(men, turn.decision.move)), turn.memory));
    require(claim.won(), "a move to a state that is not proved", men);
    return claim.moves();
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

  Strategy::Caller caller_;
  Memo::Cursor claims_;
  const Result& result_;
  std::vector<StrategyTurn> turns_;
  std::vector<std::uint64_t> starts_;  // How many each of the first turns stands for.
};

// The claims are about the board as the strategy sees it. They hold on the real board if the frame
// turns it rigidly, turns Black's steps the same way, and turns White's moves back.
void check_frame(Frame frame) {
  const Men probe = {{{0, 0}, {7, 2}, {-3, 11}, {5, -13}}};
  int way = 0;
  while (way < 8 && turned(probe[1], way) != point(frame.symmetry(square(probe[1])))) ++way;
  const auto image = [&](Men men) {
    for (Point& man : men) man = turned(man, way);
    if (frame.swaps_rooks) std::swap(men[FIRST_ROOK], men[SECOND_ROOK]);
    return men;
  };
  for (long x = -100; x <= 100; ++x) {
    for (long y = -100; y <= 100; ++y) {
      require(point(frame.symmetry(square({x, y}))) == turned({x, y}, way),
              "a frame that is no symmetry", probe);
      for (const Piece piece : {ROOK1, ROOK2, KING}) {
        const Move real = frame.real({piece, square({x, y})});
        const Men next = moved(probe, man_of(real.piece), point(real.step));
        require(image(next) == moved(image(probe), man_of(piece), {x, y}),
                "a move that the adapter maps wrongly", probe);
        require(men_of(frame.view(seen_from_black(next))) == image(next),
                "a view that the adapter turns wrongly", next);
      }
    }
  }
}

}  // namespace

void audit(Strategy& strategy, Memo& claims, const Result& result, int threads,
           const StopToken& stop, Frame (*choose_frame)(const Position&)) {
  for (int index = 0; index < SYMMETRIES; ++index) {
    for (const bool swaps_rooks : {false, true}) check_frame({Symmetry{index}, swaps_rooks});
  }
  const long reach = 2L * result.radius;
  std::vector<Point> squares;
  for (long x = -reach; x <= reach; ++x) {
    for (long y = -reach; y <= reach; ++y) squares.push_back({x, y});
  }

  std::atomic<int> next_part = 0;
  std::atomic<std::size_t> next_square = 0;
  std::mutex mutex;
  std::map<int, std::uint64_t> mate_lengths;
  Threads(threads).run([&] {
    Auditor auditor(strategy, claims, result);
    for (int part = next_part++; part < Memo::PARTS; part = next_part++) {
      stop.throw_if_requested();
      claims.for_each(part, std::bind_front(&Auditor::check_claim, &auditor));
    }
    for (std::size_t i = next_square++; i < squares.size(); i = next_square++) {
      stop.throw_if_requested();
      for (const Point other : std::span(squares).first(i)) {
        if (choose_frame == orient) {  // Called by name it is inlined, a billion times over.
          auditor.check_starts(squares[i], other, [](const Position& p) { return orient(p); });
        } else {
          auditor.check_starts(squares[i], other, choose_frame);
        }
      }
    }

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
