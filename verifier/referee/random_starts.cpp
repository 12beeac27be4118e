#include "verifier/referee/random_starts.hpp"

#include <algorithm>
#include <array>

#include "strategy/rules.hpp"
#include "strategy/symmetry.hpp"

namespace kinghunt {
namespace {

using Squares = std::array<Square, 4>;

Squares squares_of(const Board& b) { return {b.black, b.rook1, b.rook2, b.king}; }
Board board_of(const Squares& s) { return {s[0], s[1], s[2], s[3]}; }

Square around(Square centre, int reach, Random& random) {
  return centre + Square{random.between(-reach, reach), random.between(-reach, reach)};
}

Square in_line_with(Square anchor, int radius, Random& random) {
  const int along = random.between(-2 * radius, 2 * radius);
  const int aside = random.one_in(3) ? random.between(-1, 1) : 0;
  return anchor + random.pick(std::array<Square, 6>{{{along, aside},
                                                     {along, aside},
                                                     {aside, along},
                                                     {aside, along},
                                                     {along, along},
                                                     {along, -along}}});
}

int extreme(int radius, Random& random) {
  const int size = random.pick(std::array{radius, radius, radius, radius, radius - 1, 0});
  return random.one_in(2) ? size : -size;
}

// Pieces are placed in any order, each on its own or in relation to one before it.
Board mix(int radius, Random& random) {
  std::array<std::size_t, 4> order = {0, 1, 2, 3};
  for (std::size_t i = 1; i < order.size(); ++i)
    std::swap(order[i], order[random.seed() % (i + 1)]);
  Squares squares{};
  for (std::size_t placed = 0; placed < order.size(); ++placed) {
    Square& square = squares[order[placed]];
    const Square anchor = squares[order[placed == 0 ? 0 : random.seed() % placed]];
    switch (random.below(placed == 0 ? 4 : 9)) {
      case 0: square = around({}, radius, random); break;
      case 1:
      case 2: square = {extreme(radius, random), extreme(radius, random)}; break;
      case 3:
        square = around({}, radius, random);
        (random.one_in(2) ? square.x : square.y) = extreme(radius, random);
        break;
      case 4:
      case 5: square = around(anchor, 1, random); break;
      case 6: square = around(anchor, 2, random); break;
      default: square = in_line_with(anchor, radius, random);
    }
  }
  return board_of(squares);
}

Board line_up(int radius, Random& random) {
  const Symmetry turn{random.below(SYMMETRIES)};
  const int slope = random.below(2);
  const int height = random.between(-radius, radius);
  Squares squares{};
  for (Square& square : squares) {
    const int along = random.between(-radius, radius);
    const int aside = random.one_in(4) ? random.between(-1, 1) : 0;
    square = turn({along, height + slope * along + aside});
  }
  return board_of(squares);
}

Board scatter(StartKind kind, int radius, Random& random) {
  const Square anywhere = around({}, radius, random);
  const int reach = random.between(2, 3);
  Squares squares{};
  for (std::size_t placed = 0; placed < squares.size(); ++placed) {
    Square& square = squares[placed];
    switch (kind) {
      case StartKind::SMALL: square = around({}, std::min(reach, radius), random); break;
      case StartKind::CROWDED: square = around(anywhere, placed == 0 ? 0 : reach, random); break;
      case StartKind::EXTREME: square = {extreme(radius, random), extreme(radius, random)}; break;
      case StartKind::ALIGNED:
        square =
            placed == 0 ? anywhere : in_line_with(squares[random.seed() % placed], radius, random);
        break;
      default: square = around({}, radius, random);
    }
  }
  // Either rook, or the king, may be the last link of a chain.
  std::swap(squares[3], squares[1 + random.seed() % 3]);
  return board_of(squares);
}

template <class Draw>
Board first_legal(int radius, Draw draw) {
  for (;;) {
    const Board board = draw();
    if (radius_of(board) <= radius && is_legal_start(relative(board))) return board;
  }
}

}  // namespace

std::vector<Board> tiny_starts(Random& random) {
  std::vector<Board> starts;
  const auto square = [](int digits) { return Square{digits % 3 - 1, digits / 3 % 3 - 1}; };
  for (int n = 0; n < 9 * 9 * 9 * 9; ++n) {
    const Board board{square(n), square(n / 9), square(n / 81), square(n / 729)};
    if (!is_legal_start(relative(board))) continue;
    starts.push_back(board);
    std::swap(starts.back(), starts[random.seed() % starts.size()]);
  }
  return starts;
}

Board draw_start(StartKind kind, int radius, Random& random) {
  return first_legal(radius, [&] {
    if (kind == StartKind::COLLINEAR) return line_up(radius, random);
    return kind == StartKind::MIXED ? mix(radius, random) : scatter(kind, radius, random);
  });
}

Board random_start(int radius, Random& random) {
  using enum StartKind;
  return draw_start(random.pick(std::array{UNIFORM, UNIFORM, EXTREME, EXTREME, ALIGNED, CROWDED}),
                    radius, random);
}

Board nudge(const Board& start, int radius, Random& random) {
  return first_legal(radius, [&] {
    Squares squares = squares_of(start);
    if (random.one_in(6)) {
      std::ranges::transform(squares, squares.begin(), Symmetry{random.below(SYMMETRIES)});
      if (random.one_in(2)) std::swap(squares[1], squares[2]);
      return board_of(squares);
    }
    Square& moved = squares[random.seed() % squares.size()];
    const Square rim{extreme(radius, random), extreme(radius, random)};
    moved = random.one_in(3) ? rim : around(moved, random.one_in(3) ? 2 * radius : 2, random);
    return board_of(squares);
  });
}

std::uint64_t placings(int radius) {
  std::uint64_t count = 1;
  for (int coordinate = 0; coordinate < 8; ++coordinate)
    count *= static_cast<unsigned>(2 * radius + 1);
  return count;
}

Board placing(int radius, std::uint64_t index) {
  constexpr std::uint64_t PRIME_STRIDE = 100'003;
  const auto side = static_cast<unsigned>(2 * radius + 1);
  std::uint64_t digits = index * PRIME_STRIDE;
  Board board{};
  for (Square* piece : {&board.rook1, &board.rook2, &board.king, &board.black}) {
    for (const auto axis : {&Square::x, &Square::y}) {
      piece->*axis = static_cast<int>(digits % side) - radius;
      digits /= side;
    }
  }
  return board;
}

Defender wandering(Random& random) {
  return [&random](const Game& /*so_far*/, const Board& now) {
    Steps steps = replies(relative(now));
    for (int skipped = random.below(steps.size()); skipped > 0; --skipped) ++steps;
    return *steps;
  };
}

int radius_of(const Board& b) {
  return std::max({distance(b.black), distance(b.rook1), distance(b.rook2), distance(b.king)});
}

Board squeeze(const Board& board, int radius) {
  Squares squares = squares_of(board);
  for (const auto axis : {&Square::x, &Square::y}) {
    const auto [low, high] = std::ranges::minmax(squares, {}, axis);
    // If the pieces cannot all fit, it is the rooks that give way.
    const bool fits = high.*axis - low.*axis <= 2 * radius;
    const int middle = (fits ? low.*axis + high.*axis : board.black.*axis + board.king.*axis) / 2;
    for (Square& square : squares)
      square.*axis = std::clamp(square.*axis - middle, -radius, radius);
  }
  return board_of(squares);
}

}  // namespace kinghunt
