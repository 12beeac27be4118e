#include "verifier/audit/audit.hpp"

#include <fmt/format.h>

#include <atomic>
#include <mutex>
#include <utility>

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

// For a king in the octant. On an axis or a diagonal, the flips only repeat the quarter turns.
int distinct_ways(Point king) { return king.y == 0 || king.y == king.x ? 4 : 8; }

struct Box {
  Point low;
  Point high;
};

// Where a fourth man fits on the board with Black, `a` and `b`. Empty if those three do not fit.
Box room_beside(Point a, Point b, long radius) {
  const Point least{std::min({0L, a.x, b.x}), std::min({0L, a.y, b.y})};
  const Point most{std::max({0L, a.x, b.x}), std::max({0L, a.y, b.y})};
  if (std::max(most.x - least.x, most.y - least.y) > 2 * radius) return {{0, 0}, {-1, -1}};
  return {{most.x - 2 * radius, most.y - 2 * radius}, {least.x + 2 * radius, least.y + 2 * radius}};
}

// For each symmetry, the one that gives the same view of a board that is turned `way` first.
std::array<int, SYMMETRIES> symmetries_after(int way) {
  const Point probe{2, 1};
  std::array<int, SYMMETRIES> matching{};
  for (int index = 0; int& match : matching) {
    const Square seen = Symmetry{index++}(square(probe));
    while (match < SYMMETRIES && Symmetry{match}(square(turned(probe, way))) != seen) ++match;
  }
  return matching;
}

// The frames that the adapter chooses for a row of starts, which differ only in one rook.
// Each is twice the symmetry's index, and one more if the rook on `a` becomes rook 2.
template <class Choose>
KINGHUNT_HOT_LOOP void choose_frames(Square king, Square a, std::span<const Square> others,
                                     bool renamed, Choose choose_frame, int* __restrict frames) {
  const auto choose_all = [&](auto start_with) {
    for (std::size_t i = 0; i < others.size(); ++i) {
      const Frame frame = choose_frame(start_with(others[i]));
      frames[i] = 2 * frame.symmetry.index + static_cast<int>(frame.swaps_rooks != renamed);
    }
  };
  if (renamed) return choose_all([&](Square b) { return Position{b, a, king}; });
  choose_all([&](Square b) { return Position{a, b, king}; });
}

// The adapter must show the strategy the same position for every image of a start. This takes
// those with the king on `king`, one rook on `a` and the other on any earlier square.
template <class Choose>
KINGHUNT_HOT_LOOP void check_images(Point king, Point a, long radius, Choose choose_frame) {
  std::vector<Square> others;
  const Box room = room_beside(king, a, radius);
  others.reserve(static_cast<std::size_t>(16 * radius * radius));
  for (long x = room.low.x; x <= std::min(room.high.x, a.x); ++x) {
    for (long y = room.low.y; y <= (x == a.x ? a.y - 1 : room.high.y); ++y)
      others.push_back(square({x, y}));
  }
  std::vector<int> plain(others.size());
  choose_frames(square(king), square(a), others, false, choose_frame, plain.data());
  std::vector<Square> turned_others = others;
  std::vector<int> expected = plain;
  std::vector<int> chosen = plain;
  for (int way = 0; way < distinct_ways(king); ++way) {
    const std::array<int, SYMMETRIES> matching = symmetries_after(way);
    for (std::size_t i = 0; i < others.size(); ++i) {
      turned_others[i] = square(turned(point(others[i]), way));
      expected[i] = 2 * matching[static_cast<unsigned>(plain[i] / 2) % SYMMETRIES] + plain[i] % 2;
    }
    const Square turned_a = square(turned(a, way));
    const Square turned_king = square(turned(king, way));
    for (const bool renamed : {false, true}) {
      choose_frames(turned_king, turned_a, turned_others, renamed, choose_frame, chosen.data());
      // The frames match unless a start is its own mirror image. Comparing them is quicker.
      if (chosen == expected) continue;
      for (std::size_t i = 0; i < others.size(); ++i) {
        if (chosen[i] == expected[i]) continue;
        const Position start{square(a), others[i], square(king)};
        const Square b = turned_others[i];
        const Position image{renamed ? b : turned_a, renamed ? turned_a : b, turned_king};
        require(choose_frame(image).view(image) == choose_frame(start).view(start),
                "images that the adapter shows differently", men_of(start));
      }
    }
  }
}

// One thread's share of the audit.
class Auditor {
 public:
  Auditor(Strategy& strategy, Memo& claims, const Result& result, ChooseFrame choose_frame)
      : caller_(strategy), claims_(claims), result_(result), choose_frame_(choose_frame) {}

  KINGHUNT_HOT_LOOP void check_claim(const Position& position, const StrategyMemory& memory,
                                     Outcome claim) {
    const Men men = men_of(position);
    require(claim.won(), "a lost state", men);
    bool black_can_move = false;
    for (const Point step : DIRECTIONS) {
      if (!black_may(men, step)) continue;
      black_can_move = true;
      const Men next = moved(men, BLACK_KING, step);
      require(!rook_is_taken(next), "a rook can be taken", men);
      enqueue(seen_from_black(next), &memory, claim.moves() - 1, 0);
    }
    require(black_can_move || black_is_attacked(men), "a stalemate", men);
  }

  // Checks the starts with rooks on `a` and `b` and the king in the octant 0 <= y <= x. Each counts
  // for all of its images, which check_images() finds to be played alike.
  KINGHUNT_HOT_LOOP void check_starts(Point a, Point b) {
    const Box kings = room_beside(a, b, result_.radius);
    for (long y = 0; y <= kings.high.y; ++y) {
      for (long x = y; x <= kings.high.x; ++x) {
        const Men men{{{0, 0}, a, b, {x, y}}};
        if (!is_start(men)) continue;
        const Position real = seen_from_black(men);
        const auto images = 2 * static_cast<std::uint64_t>(distinct_ways({x, y}));
        const Frame frame = choose_frame_ == orient ? orient(real) : choose_frame_(real);
        enqueue(frame.view(real), nullptr, result_.max_moves, images * placements(men));
      }
    }
  }

  // Each queued position must lead, by a legal move of the strategy, to a claim that is small
  // enough.
  KINGHUNT_HOT_LOOP void check_queue() {
    const std::span turns = std::span(turns_).first(std::exchange(queued_, 0));
    for (std::span rest = turns; !rest.empty();) rest = rest.subspan(caller_.play(rest));
    for (Duty* duty = duties_.data(); StrategyTurn& turn : turns) {
      (duty++)->position = turn.position;
      turn.position = seen_from_black(after_legal(men_of(turn.position), turn.decision.move));
    }
    claims_.set_keys_without_moving(turns);
    for (const Duty* duty = duties_.data(); const StrategyTurn& turn : turns) {
      const Men men = men_of(duty->position);
      const Outcome claim(*turn.key);
      require(claim.won(), "a move to a state that is not proved", men);
      require(claim.moves() <= duty->max_moves,
              turn.previous == nullptr ? "a mate after the move limit"
                                       : "a reply that is no nearer to mate",
              men);
      mate_lengths[static_cast<std::size_t>(claim.moves())] += duty->starts;
      ++duty;
    }
  }

  std::array<std::uint64_t, MAX_MOVE_LIMIT + 1> mate_lengths{};

 private:
  static constexpr std::size_t BATCH = 128;

  // What must be shown of a queued position.
  struct Duty {
    StrategyTurn previous;
    Position position;
    int max_moves;
    std::uint64_t starts;  // How many it stands for.
  };

  // `memory` is null at move 1.
  void enqueue(const Position& seen, const StrategyMemory* memory, int max_moves,
               std::uint64_t starts) {
    if (queued_ == BATCH) check_queue();
    Duty& duty = duties_[queued_];
    StrategyTurn& turn = turns_[queued_++];
    duty.max_moves = max_moves;
    duty.starts = starts;
    turn.position = seen;
    turn.previous = memory != nullptr ? &duty.previous : nullptr;
    if (memory != nullptr) duty.previous.memory = *memory;
  }

  // In how many places the four men fit on the board.
  [[nodiscard]] std::uint64_t placements(const Men& men) const {
    const auto room = [&](long Point::* axis) {
      const auto ends = {men[0].*axis, men[1].*axis, men[2].*axis, men[3].*axis};
      const long span = std::max(ends) - std::min(ends);
      return static_cast<std::uint64_t>(std::max(0L, 2 * result_.radius + 1 - span));
    };
    return room(&Point::x) * room(&Point::y);
  }

  Strategy::Caller caller_;
  Memo::Cursor claims_;
  const Result& result_;
  ChooseFrame choose_frame_;
  std::array<StrategyTurn, BATCH> turns_{};
  std::array<Duty, BATCH> duties_{};
  std::size_t queued_ = 0;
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
           const StopToken& stop, ChooseFrame choose_frame) {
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
    Auditor auditor(strategy, claims, result, choose_frame);
    for (int part = next_part++; part < Memo::PARTS; part = next_part++) {
      stop.throw_if_requested();
      claims.for_each(part, std::bind_front(&Auditor::check_claim, &auditor));
    }
    for (std::size_t i = next_square++; i < squares.size(); i = next_square++) {
      stop.throw_if_requested();
      const Point a = squares[i];
      for (const Point b : std::span(squares).first(i)) auditor.check_starts(a, b);
      for (const Point king : squares) {
        if (king.y < 0 || king.x < king.y || touch(king, {0, 0})) continue;
        if (choose_frame == orient) {  // Called by name it is inlined, a billion times over.
          check_images(king, a, result.radius, [](const Position& p) { return orient(p); });
        } else {
          check_images(king, a, result.radius, choose_frame);
        }
      }
    }
    auditor.check_queue();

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
