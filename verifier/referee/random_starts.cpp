#include "verifier/referee/random_starts.hpp"

#include <algorithm>
#include <array>

#include "strategy/rules.hpp"

namespace kinghunt {
namespace {

using Squares = std::array<Square, 4>;

Squares squares_of(const Board& b) { return {b.black, b.rook1, b.rook2, b.king}; }
Board board_of(const Squares& s) { return {s[0], s[1], s[2], s[3]}; }

Square around(Square centre, int reach, Dice& dice) {
  return centre + Square{dice.between(-reach, reach), dice.between(-reach, reach)};
}

Square in_line_with(Square anchor, int radius, Dice& dice) {
  const int along = dice.between(-2 * radius, 2 * radius);
  const int aside = dice.one_in(3) ? dice.between(-1, 1) : 0;
  return anchor + dice.pick(std::array<Square, 6>{{{along, aside},
                                                   {along, aside},
                                                   {aside, along},
                                                   {aside, along},
                                                   {along, along},
                                                   {along, -along}}});
}

int extreme(int radius, Dice& dice) {
  const int size = dice.pick(std::array{radius, radius, radius, radius, radius - 1, 0});
  return dice.one_in(2) ? size : -size;
}

Board scatter(StartKind kind, int radius, Dice& dice) {
  const Square anywhere = around({}, radius, dice);
  const int reach = dice.between(2, 3);
  Squares squares{};
  for (std::size_t placed = 0; placed < squares.size(); ++placed) {
    Square& square = squares[placed];
    switch (kind) {
      case StartKind::SMALL: square = around({}, std::min(reach, radius), dice); break;
      case StartKind::CROWDED: square = around(anywhere, placed == 0 ? 0 : reach, dice); break;
      case StartKind::EXTREME: square = {extreme(radius, dice), extreme(radius, dice)}; break;
      case StartKind::UNIFORM: square = around({}, radius, dice); break;
      case StartKind::ALIGNED:
        square = placed == 0 ? anywhere : in_line_with(squares[dice.seed() % placed], radius, dice);
    }
  }
  // Either rook, or the king, may be the last link of a chain.
  std::swap(squares[3], squares[1 + dice.seed() % 3]);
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

std::vector<Board> tiny_starts(Dice& dice) {
  std::vector<Board> starts;
  const auto square = [](int digits) { return Square{digits % 3 - 1, digits / 3 % 3 - 1}; };
  for (int n = 0; n < 9 * 9 * 9 * 9; ++n) {
    const Board board{square(n), square(n / 9), square(n / 81), square(n / 729)};
    if (!is_legal_start(relative(board))) continue;
    starts.push_back(board);
    std::swap(starts.back(), starts[dice.seed() % starts.size()]);
  }
  return starts;
}

Board draw_start(StartKind kind, int radius, Dice& dice) {
  return first_legal(radius, [&] { return scatter(kind, radius, dice); });
}

Board random_start(int radius, Dice& dice) {
  using enum StartKind;
  return draw_start(dice.pick(std::array{UNIFORM, UNIFORM, EXTREME, EXTREME, ALIGNED, CROWDED}),
                    radius, dice);
}

Board nudge(const Board& start, int radius, Dice& dice) {
  return first_legal(radius, [&] {
    Squares squares = squares_of(start);
    Square& moved = squares[dice.seed() % squares.size()];
    moved = around(moved, dice.one_in(2) ? 2 : 2 * radius, dice);
    return board_of(squares);
  });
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
