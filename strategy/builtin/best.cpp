// Close to the shortest mate: solve a small sketch of the game at start-up, then play from it.
//
// Good play shuts Black in a box with both rooks, walks the king up, and mates against a fence:
//
//       . | . . . . K      The board is turned so that the white king comes from the upper right.
//      R1 | . . . . .      The lines below and to the left of Black are "behind" it, and a rook on
//       . | k . . . .      such a line is a fence.
//       - + - - R2 - -
//
// The hard part is to lose no move when Black harasses a rook, and that depends on little: the
// white king's square, the rook lines next to Black, and the depth of the box. A layout keeps that
// much of the two rooks, which leaves a few thousand layouts. Retrograde analysis solves each for
// every king square at once, and lets Black choose whenever a layout is too vague to say what
// follows its step.
//
// The sketch is a plan and not a proof. Above all, it cannot see a distant rook and the white king
// get in each other's way, so play() checks each move on the real board.
#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "kinghunt.hpp"

using namespace kinghunt;

namespace {

// ---- The sketch of the rooks

// Rook lines within NEAR of Black are known exactly. AHEAD and BEHIND stand for all the others.
constexpr int NEAR = 3;
constexpr int AHEAD = NEAR + 1;
// Black can cross half of the largest box before it meets the king, and then turn back. Losing
// track of a fence any sooner costs a 26th move.
constexpr int BEHIND = -12;

// On a large board, Black's long walk can leave a rook too far behind to come back in one move.
constexpr int LEASH = ROOK_REACH - 10;

bool strays(const Position& p) { return !within(p.rook1, LEASH) || !within(p.rook2, LEASH); }

int clamp(int n, int low, int high) { return std::max(low, std::min(n, high)); }

bool is_tight_fence(int line) { return line == -1 || line == -2; }

// The rook's file in the sketch. Of two rooks beyond the same limit, the outer one goes one line
// further, so the sketch knows when they block each other. The depth of a distant fence is kept
// only if it is the inner one and a tight fence on a rank completes the box.
int sketch_file(Square rook, Square partner) {
  if (rook.x >= AHEAD) return AHEAD <= partner.x && partner.x < rook.x ? AHEAD + 1 : AHEAD;
  if (rook.x >= -NEAR) return rook.x;
  if (rook.x < partner.x && partner.x < 0) return partner.x < -NEAR ? BEHIND - 1 : BEHIND;
  const bool boxed = is_tight_fence(partner.y) || (rook.x == partner.x && is_tight_fence(rook.y));
  return boxed ? std::max(rook.x, BEHIND) : BEHIND;
}

Square sketch(Square rook, Square partner) {
  return {sketch_file(rook, partner), sketch_file({rook.y, rook.x}, {partner.y, partner.x})};
}

// Visits enough placements, greater rook first, to show all that a step can do to each layout.
template <class Visit>
void for_each_placement(Visit visit) {
  std::vector<Square> squares;
  for (int x = BEHIND - 2; x <= AHEAD + 2; ++x) {
    for (int y = BEHIND - 2; y <= AHEAD + 2; ++y) {
      if (x != 0 || y != 0) squares.push_back({x, y});
    }
  }
  for (std::size_t i = 0; i < squares.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) visit(squares[i], squares[j]);
  }
}

using Layout = std::uint16_t;
constexpr Layout ROOK_TAKEN = 0;  // Never solved, so White avoids it.

// Numbers the layouts. The rooks' names play no part.
class Layouts {
 public:
  Layouts() : numbers_(LINE_PAIRS * LINE_PAIRS, ROOK_TAKEN), examples_(1) {
    for (int a = -LEASH; a <= LEASH; ++a) {
      for (int b = -LEASH; b <= LEASH; ++b) {
        line_pairs_[a + LEASH][b + LEASH] = static_cast<std::uint16_t>(line_pair(a, b));
      }
    }
    for_each_placement([this](Square a, Square b) {
      const Position example{sketch(a, b), sketch(b, a), {0, 0}};
      Layout& layout = numbers_[index(example.rook1, example.rook2)];
      if (layout == ROOK_TAKEN) {
        layout = static_cast<Layout>(examples_.size());
        examples_.push_back(example);
      }
      numbers_[index(a, b)] = numbers_[index(b, a)] = layout;
    });
  }

  std::size_t size() const { return examples_.size(); }
  Layout of(Square a, Square b) const { return numbers_[index(a, b)]; }
  Layout of(const Position& p) const {
    if (strays(p)) return of(p.rook1, p.rook2);
    return numbers_[line_pairs_[p.rook1.x + LEASH][p.rook2.x + LEASH] * LINE_PAIRS +
                    line_pairs_[p.rook1.y + LEASH][p.rook2.y + LEASH]];
  }
  // Rooks that stand for the layout, with rook2 < rook1 and the king out of their way.
  const Position& example(std::size_t layout) const { return examples_[layout]; }

 private:
  static constexpr int LINES = AHEAD - BEHIND + 1;
  static constexpr std::size_t LINE_PAIRS = 3 * LINES * LINES;

  // All that sketch() reads of two files or two ranks: their order, and each one up to the limits.
  static std::size_t line_pair(int a, int b) {
    const auto digit = [](int line) { return clamp(line, BEHIND, AHEAD) - BEHIND; };
    const int number = ((sign(a - b) + 1) * LINES + digit(a)) * LINES + digit(b);
    return static_cast<std::size_t>(number);
  }

  static std::size_t index(Square a, Square b) {
    return line_pair(a.x, b.x) * LINE_PAIRS + line_pair(a.y, b.y);
  }

  std::uint16_t line_pairs_[2 * LEASH + 1][2 * LEASH + 1];  // line_pair(), worked out ahead.
  std::vector<Layout> numbers_;
  std::vector<Position> examples_;
};

// ---- Sets of squares for the white king

// The kings start at most 20 apart, and in the longest games Black gains two more. The window has a
// margin beyond that, so that every position up to the horizon is won inside it.
constexpr int HORIZON = 22;
constexpr int KING_LOW = -NEAR;
constexpr int KING_HIGH = HORIZON + 3;

// One bit a square, rank by rank. A spare bit after each rank keeps a shift from wrapping round.
constexpr int RANK_BITS = KING_HIGH - KING_LOW + 2;
constexpr std::size_t KING_SQUARES = RANK_BITS * (RANK_BITS - 1);

bool in_window(Square king) {
  return std::min(king.x, king.y) >= KING_LOW && std::max(king.x, king.y) <= KING_HIGH;
}

std::size_t king_index(Square king) {
  return static_cast<std::size_t>((king.y - KING_LOW) * RANK_BITS + king.x - KING_LOW);
}

class Kings {
 public:
  Kings() = default;

  template <class Test>
  static Kings where(Test test) {
    Kings kings;
    for (int y = KING_LOW; y <= KING_HIGH; ++y) {
      for (int x = KING_LOW; x <= KING_HIGH; ++x) {
        if (test(Square{x, y})) kings.add({x, y});
      }
    }
    return kings;
  }

  // The squares of a rank or file from `from` to `to`, both included.
  static Kings along(Square from, Square to) {
    const Square step{sign(to.x - from.x), sign(to.y - from.y)};
    Kings kings;
    for (Square s = from; s != to; s = s + step) kings.add(s);
    kings.add(to);
    return kings;
  }

  Kings operator&(const Kings& other) const {
    return build([&](std::size_t i) { return pairs_[i] & other.pairs_[i]; });
  }
  Kings operator|(const Kings& other) const {
    return build([&](std::size_t i) { return pairs_[i] | other.pairs_[i]; });
  }
  Kings operator-(const Kings& other) const {
    return build([&](std::size_t i) { return pairs_[i] & ~other.pairs_[i]; });
  }

  // Each square moved by one step. Those that leave the window are for the caller to mask.
  Kings shifted(Square step) const {
    const int n = step.y * RANK_BITS + step.x;
    return n > 0 ? build([&](std::size_t i) { return pairs_[i] << n | below(i) >> (64 - n); })
                 : build([&](std::size_t i) { return pairs_[i] >> -n | above(i) << (64 + n); });
  }

  bool empty() const {
    Pair any{};
    for (const Pair bits : pairs_) any |= bits;
    return (any[0] | any[1]) == 0;
  }

  // Sets entries[king_index(king)] for each king in the set.
  void mark(std::uint8_t* entries, std::uint8_t value) const {
    for (const int half : {0, 1}) {
      for (const Pair pair : pairs_) {
        for (std::uint64_t bits = pair[half]; bits != 0; bits &= bits - 1) {
          entries[__builtin_ctzll(bits)] = value;
        }
        entries += 64;
      }
    }
  }

 private:
  // Two words that the processor works on at once. Pair i holds word i of each half of the set.
  // A judge's 32-bit heap may align no further than 8.
  using Pair = std::uint64_t __attribute__((vector_size(16), aligned(8)));
  static constexpr std::size_t PAIRS = (KING_SQUARES + 127) / 128;

  // A pack instead of a loop, so that a chain of set operations stays in registers.
  template <class Make, std::size_t... I>
  static Kings build(Make make, std::index_sequence<I...> /*indices*/) {
    return Kings(make(I)...);
  }
  template <class Make>
  static Kings build(Make make) {
    return build(make, std::make_index_sequence<PAIRS>());
  }
  template <class... Rest>
  explicit Kings(Pair first, Rest... rest) : pairs_{first, rest...} {}

  // The words next to those of pair i.
  Pair below(std::size_t i) const { return i > 0 ? pairs_[i - 1] : Pair{0, pairs_[PAIRS - 1][0]}; }
  Pair above(std::size_t i) const { return i + 1 < PAIRS ? pairs_[i + 1] : Pair{pairs_[0][1], 0}; }

  void add(Square king) {
    if (!in_window(king)) return;
    const std::size_t word = king_index(king) / 64;
    pairs_[word % PAIRS][word / PAIRS] |= std::uint64_t{1} << (king_index(king) % 64);
  }

  Pair pairs_[PAIRS]{};
};

// ---- White's moves in the sketch

// The king steps in `direction`, or a rook travels along that axis until it stands on `line`.
struct Plan {
  Piece piece;
  Square direction;
  int line;
};

constexpr std::array<Square, 2> AXES{{{1, 0}, {0, 1}}};
constexpr std::size_t STEP_COUNT = 8;
constexpr std::array<Square, STEP_COUNT> STEPS{
    {{-1, -1}, {-1, 0}, {0, -1}, {-1, 1}, {1, -1}, {0, 1}, {1, 0}, {1, 1}}};

// Five lines are all that a rook needs. The earlier plan wins a tie, and the king's steps come
// last: a rook move overwrites a coordinate, so games meet and the proof stays small.
std::vector<Plan> all_plans() {
  std::vector<Plan> plans;
  for (const int line : {-1, 0, -2, 1, 2}) {
    for (const Piece rook : {ROOK2, ROOK1}) {
      for (const Square axis : AXES) plans.push_back({rook, axis, line});
    }
  }
  for (const Square step : STEPS) plans.push_back({KING, step, 0});
  return plans;
}

int coordinate(Square s, Square axis) { return s.x * axis.x + s.y * axis.y; }

Move carry_out(const Plan& plan, const Position& p) {
  if (plan.piece == KING) return {KING, plan.direction};
  const int length = plan.line - coordinate(p[plan.piece], plan.direction);
  return {plan.piece, {plan.direction.x * length, plan.direction.y * length}};
}

// ---- The retrograde analysis

// A rook that is somewhere AHEAD is taken to be beyond the king, which may then block or hide it.
Square beyond_king(Square rook) {
  const auto stretch = [](int line) { return line >= AHEAD ? KING_HIGH + 1 : line; };
  return {stretch(rook.x), stretch(rook.y)};
}

// For two squares of the sketch, the kings with which a rook has no way from one to the other:
// those in between, or all of them if the squares share no line.
class Obstacles {
 public:
  Obstacles() : kings_(SIDE * SIDE * SIDE * SIDE, Kings::where([](Square) { return true; })) {
    for (int x = -AHEAD; x <= AHEAD; ++x) {
      for (int y = -AHEAD; y <= AHEAD; ++y) {
        for (int line = -AHEAD; line <= AHEAD; ++line) {
          for (const Square to : {Square{line, y}, Square{x, line}}) {
            kings_[index({x, y}, to)] = Kings::along(beyond_king({x, y}), beyond_king(to));
          }
        }
      }
    }
  }

  const Kings& between(Square from, Square to) const { return kings_[index(from, to)]; }

 private:
  static constexpr std::size_t SIDE = 2 * AHEAD + 1;

  static std::size_t index(Square from, Square to) {
    std::size_t number = 0;
    for (const int line : {from.x, from.y, to.x, to.y}) {
      number = number * SIDE + static_cast<std::size_t>(clamp(line, -AHEAD, AHEAD) + AHEAD);
    }
    return number;
  }

  std::vector<Kings> kings_;
};

struct BlackStep {
  Kings allowed;
  std::vector<Layout> results;  // Black takes its pick.
};

struct RookMove {
  std::uint8_t plan;
  Layout result;
  const Kings* obstacles;
};

// What can happen in one layout.
struct Node {
  Kings room;  // Where the king may stand.
  Kings stalemates;
  std::array<BlackStep, STEP_COUNT> black_steps;
  std::vector<RookMove> rook_moves;
};

// The rules of rules.hpp, for every king square at once.
class Graph {
 public:
  Graph(const Layouts& layouts, const std::vector<Plan>& plans) : nodes_(layouts.size()) {
    for (std::size_t layout = 1; layout < layouts.size(); ++layout) {
      find_black_steps(nodes_[layout], layouts.example(layout));
      find_rook_moves(nodes_[layout], layouts.example(layout), layouts, plans);
    }
    for_each_placement([&](Square a, Square b) {
      Node& node = nodes_[layouts.of(a, b)];
      for (std::size_t i = 0; i < STEP_COUNT; ++i) {
        std::vector<Layout>& results = node.black_steps[i].results;
        const Layout result = layouts.of(a - STEPS[i], b - STEPS[i]);
        if (std::count(results.begin(), results.end(), result) == 0) results.push_back(result);
      }
    });
  }

  const Node& operator[](std::size_t layout) const { return nodes_[layout]; }

 private:
  // The kings with which neither rook attacks `s`.
  Kings shielded(const Position& p, Square s) const {
    Kings kings = apart_;
    for (const Square rook : {p.rook1, p.rook2}) {
      if (rook != s) kings = kings & obstacles_.between(rook, s);
    }
    return kings;
  }

  void find_black_steps(Node& node, const Position& p) const {
    node.room =
        apart_ - obstacles_.between(p.rook1, p.rook1) - obstacles_.between(p.rook2, p.rook2);
    node.stalemates = shielded(p, {0, 0});
    for (std::size_t i = 0; i < STEP_COUNT; ++i) {
      node.black_steps[i].allowed = shielded(p, STEPS[i]) - touching_.shifted(STEPS[i]);
      node.stalemates = node.stalemates - node.black_steps[i].allowed;
    }
  }

  void find_rook_moves(Node& node, const Position& p, const Layouts& layouts,
                       const std::vector<Plan>& plans) const {
    for (std::size_t i = 0; plans[i].piece != KING; ++i) {
      const Move move = carry_out(plans[i], p);
      if (!is_legal(p, move)) continue;
      const Square from = p[move.piece];
      node.rook_moves.push_back({static_cast<std::uint8_t>(i), layouts.of(after(p, move)),
                                 &obstacles_.between(from, from + move.step)});
    }
    // Games meet soonest when the coordinate that is overwritten is one of the vague ones.
    std::stable_partition(node.rook_moves.begin(), node.rook_moves.end(), [&](const RookMove& m) {
      const Plan& plan = plans[m.plan];
      return magnitude(coordinate(p[plan.piece], plan.direction)) > NEAR;
    });
  }

  Obstacles obstacles_;
  Kings touching_ = Kings::where([](Square king) { return distance(king) <= 1; });
  Kings apart_ = Kings::where([](Square king) { return distance(king) > 1; });
  std::vector<Node> nodes_;
};

constexpr std::uint8_t UNSOLVED = 255;

// The solved sketch.
class Table {
 public:
  // Like make_way(), it runs too seldom to be worth inlining into play().
  [[gnu::noinline]] Table()
      : choices_(layouts_.size() * KING_SQUARES, UNSOLVED), lengths_(choices_) {
    solve();
  }

  const std::vector<Plan>& plans() const { return plans_; }

  // The best plan, in the real rooks' names. It is no move at all where the sketch knows no win.
  Plan plan(const Position& p) const {
    const std::uint8_t choice = look_up(choices_, on_horizon(p));
    if (choice == UNSOLVED) return {KING, {0, 0}, 0};
    const Plan& best = plans_[choice];
    return {best.piece != KING && p.rook1 < p.rook2 ? other(best.piece) : best.piece,
            best.direction, best.line};
  }

  // White's moves to mate if it starts with `move`, or UNSOLVED.
  int length(const Position& p, Move move) const {
    return look_up(lengths_, after(on_horizon(p), move));
  }

 private:
  // A king that is further away approaches as if it were not.
  static Position on_horizon(const Position& p) {
    return {p.rook1, p.rook2, {std::min(p.king.x, HORIZON), std::min(p.king.y, HORIZON)}};
  }

  std::uint8_t look_up(const std::vector<std::uint8_t>& entries, const Position& p) const {
    if (!in_window(p.king)) return UNSOLVED;
    return entries[layouts_.of(p) * KING_SQUARES + king_index(p.king)];
  }

  // Round n finds the mates in n. `won` is with White to move, and `lost` with Black to move.
  void solve() {
    const Graph graph(layouts_, plans_);
    std::vector<Kings> won(layouts_.size());
    std::vector<Kings> lost(layouts_.size());
    bool progress = true;
    for (std::uint8_t round = 1; progress; ++round) {
      progress = false;
      for (std::size_t layout = 1; layout < layouts_.size(); ++layout) {
        const Kings fresh = without_escape(graph[layout], won) - lost[layout];
        fresh.mark(&lengths_[layout * KING_SQUARES], round);
        lost[layout] = lost[layout] | fresh;
        progress = progress || !fresh.empty();
      }
      for (std::size_t layout = 1; layout < layouts_.size(); ++layout) {
        const Node& node = graph[layout];
        won[layout] = node.room - choose_plans(node, layout, node.room - won[layout], lost);
      }
    }
  }

  // Gives each of the `open` kings the first plan that leaves Black lost, and returns the rest.
  Kings choose_plans(const Node& node, std::size_t layout, Kings open,
                     const std::vector<Kings>& lost) {
    const auto choose = [&](std::size_t plan, const Kings& wins) {
      const Kings fresh = open & wins;
      if (fresh.empty()) return;
      fresh.mark(&choices_[layout * KING_SQUARES], static_cast<std::uint8_t>(plan));
      open = open - fresh;
    };
    for (const RookMove& m : node.rook_moves) choose(m.plan, lost[m.result] - *m.obstacles);
    for (std::size_t plan = plans_.size() - STEP_COUNT; plan < plans_.size(); ++plan) {
      choose(plan, lost[layout].shifted(Square{0, 0} - plans_[plan].direction));
    }
    return open;
  }

  // The kings with which each of Black's steps leads to a known win for White.
  static Kings without_escape(const Node& node, const std::vector<Kings>& won) {
    Kings kings = node.room - node.stalemates;
    for (std::size_t i = 0; i < STEP_COUNT; ++i) {
      const BlackStep& step = node.black_steps[i];
      Kings wins = won[step.results.front()];
      for (std::size_t j = 1; j < step.results.size(); ++j) wins = wins & won[step.results[j]];
      kings = kings - (step.allowed - wins.shifted(STEPS[i]));
    }
    return kings;
  }

  Layouts layouts_;
  std::vector<Plan> plans_ = all_plans();
  std::vector<std::uint8_t> choices_;  // White to move: an index into plans_.
  std::vector<std::uint8_t> lengths_;  // Black to move: White's moves, with the one just played.
};

// ---- Back on the real board

// What a blocked plan is reckoned to cost, in moves.
constexpr int DETOUR = 2;

// White's moves to mate after `move`, with a detour wherever the next plan is blocked as well.
// Otherwise Black could keep pace for ever with a king that walks along its own rook's line.
int length_with_detours(const Table& table, const Position& p, Move move) {
  const Position next = after(p, move);
  int length = table.length(p, move);
  for (const Square step : replies(next)) {
    const Position then = after_reply(next, step);
    const Move wanted = carry_out(table.plan(then), then);
    if (!is_legal(then, wanted)) length = std::max(length, 1 + DETOUR + table.length(then, wanted));
  }
  return length;
}

// The best move that is legal, given that `wanted` is not.
Move best_legal(const Table& table, const Position& p, Move wanted) {
  const int ideal = table.length(p, wanted);
  Move best{};
  int shortest = UNSOLVED;
  for (const Plan& plan : table.plans()) {
    const Move move = carry_out(plan, p);
    if (!is_legal(p, move) || table.length(p, move) >= shortest) continue;
    const int length = length_with_detours(table, p, move);
    if (length <= ideal) return move;
    if (length < shortest) {
      shortest = length;
      best = move;
    }
  }
  return best;
}

// The sketch's moves are legal unless the white king and a rook are in each other's way.
bool is_blocked(const Position& p, Move move) {
  if (move.piece != KING) return on_path(p[move.piece], p[move.piece] + move.step, p.king);
  return !move || p.king + move.step == p.rook1 || p.king + move.step == p.rook2;
}

// Recalls a stray rook when there is time, or else gets round whatever blocks the plan.
[[gnu::noinline]] Move make_way(const Table& table, const Position& p) {
  for (const Piece rook : {ROOK1, ROOK2}) {
    for (const Square axis : AXES) {
      const int line = coordinate(p[rook], axis);
      if (magnitude(line) <= LEASH) continue;
      const Move recall = carry_out({rook, axis, sign(line) * HORIZON}, p);
      if (is_legal(p, recall) && table.length(p, recall) != UNSOLVED) return recall;
    }
  }
  const Move wanted = carry_out(table.plan(p), p);
  return is_legal(p, wanted) ? wanted : best_legal(table, p, wanted);
}

}  // namespace

inline Decision play(const Position& p) {
  static const Table table;

  const Plan plan = table.plan(p);
  Move move = carry_out(plan, p);  // GCC would copy a const one through memory.

  if (strays(p) || is_blocked(p, move)) return RULE("make way", make_way(table, p));
  if (within(p.king, 3) && status(after(p, move)) == Status::MATE) return RULE("mate", move);
  if (plan.piece == KING) return RULE("walk the king", move);
  if (plan.line < 0) return RULE("fence Black in", move);
  if (plan.line == 0) return RULE("drive Black off its line", move);
  return RULE("post a rook in front of Black", move);
}
