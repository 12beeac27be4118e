#include "reports/diagram.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <set>
#include <vector>

#include "strategy/rules.hpp"

namespace kinghunt {
namespace {

constexpr int AROUND_BLACK = 2;
constexpr int LONGEST_DRAWN_GAP = 3;

// The files or ranks that are drawn. An empty entry stands for those left out.
using Axis = std::vector<std::optional<int>>;

Axis axis_of(std::initializer_list<Board> boards, int Square::* coordinate) {
  std::set<int> needed;
  for (const auto& [black, rook1, rook2, king] : boards) {
    needed.insert({rook1.*coordinate, rook2.*coordinate, king.*coordinate});
    for (int d = -AROUND_BLACK; d <= AROUND_BLACK; ++d) needed.insert(black.*coordinate + d);
  }
  Axis axis;
  int next = *needed.begin();
  for (const int line : needed) {
    if (line - next > LONGEST_DRAWN_GAP) {
      axis.emplace_back();
      next = line;
    }
    while (next <= line) axis.emplace_back(next++);
  }
  return axis;
}

std::string axis_label(std::optional<int> line) { return line ? std::to_string(*line) : "~"; }

std::size_t label_width(const Axis& axis) {
  return std::max(
      {axis_label(axis.front()).size(), axis_label(axis.back()).size(), std::size_t{2}});
}

const char* mark(const Board& board, Square square) {
  const Position position = relative(board);
  if (square == board.black) return "k";
  for (const Piece piece : {KING, ROOK1, ROOK2}) {
    if (position[piece] == square - board.black) return name_of(piece);
  }
  return attacks(position, square - board.black) ? "x" : ".";
}

}  // namespace

std::string draw_grid(Square first, Square last, const std::function<std::string(Square)>& cell) {
  const Square step{last.x < first.x ? -1 : 1, last.y < first.y ? -1 : 1};
  std::string text;
  for (int y = first.y; y != last.y + step.y; y += step.y) {
    for (int x = first.x; x != last.x + step.x; x += step.x) {
      text += cell({x, y});
      text += x == last.x ? '\n' : ' ';
    }
  }
  return text;
}

std::string draw_board(const Board& board) { return draw_board(board, board); }

std::string draw_board(const Board& board, const Board& other) {
  const Axis files = axis_of({board, other}, &Square::x);
  const Axis ranks = axis_of({board, other}, &Square::y);
  // Row and column -1 hold the labels.
  const auto cell = [&](Square at) {
    const auto line = [](const Axis& axis, int i) { return axis[static_cast<std::size_t>(i)]; };
    if (at.x < 0) {
      return fmt::format("{:>{}} ", at.y < 0 ? "" : axis_label(line(ranks, at.y)),
                         label_width(ranks));
    }
    const std::optional<int> x = line(files, at.x);
    const std::optional<int> y = at.y < 0 ? std::nullopt : line(ranks, at.y);
    const std::string text = at.y < 0 ? axis_label(x) : x && y ? mark(board, {*x, *y}) : "";
    return fmt::format("{:>{}}", text, x ? label_width(files) : 1);
  };
  return draw_grid({-1, static_cast<int>(ranks.size()) - 1},
                   {static_cast<int>(files.size()) - 1, -1}, cell);
}

}  // namespace kinghunt
