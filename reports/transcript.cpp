#include "reports/transcript.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "reports/diagram.hpp"
#include "reports/notation.hpp"
#include "reports/text.hpp"
#include "strategy/rules.hpp"

namespace kinghunt {
namespace {

constexpr std::size_t TRANSCRIPT_COLUMNS = 96;
constexpr std::size_t GUTTER = 6;
constexpr std::size_t MOST_REPEATS = 3;  // A longer chase is summed up in one line.
constexpr std::size_t LONGEST_CYCLE = 12;

// Rows that go round many times, from some row up to `end`.
struct Cycle {
  std::size_t period;
  std::size_t end;
};

// A single row, if no cycle begins at `first`.
Cycle cycle_from(const std::vector<std::string>& rows, std::size_t first) {
  Cycle longest{1, first + 1};
  for (std::size_t period = 1; period <= LONGEST_CYCLE; ++period) {
    std::size_t end = first + period;
    while (end < rows.size() && rows[end] == rows[end - period]) ++end;
    if (end - first > (MOST_REPEATS + 1) * period && end > longest.end) longest = {period, end};
  }
  return longest;
}

std::string move_table(const Game& game, const std::vector<Pace>& pace) {
  const auto row = [&](const auto& white, const auto& black, const auto& needs, const auto& rule) {
    const std::string line =
        fmt::format("{:<10}  {:<5}  {:<{}}{}", white, black, needs, pace.empty() ? 0 : 7, rule);
    return line.substr(0, line.find_last_not_of(' ') + 1);
  };
  std::vector<std::string> rows;
  for (std::size_t i = 0; i < game.moves.size(); ++i) {
    const std::string reply = i < game.replies.size()
                                  ? fmt::format("{:2} {:2}", game.replies[i].x, game.replies[i].y)
                                  : "";
    rows.push_back(row(to_text(game.moves[i]), reply, pace.empty() ? "" : to_text(pace.at(i)),
                       printable(game.rules.at(i))));
  }
  const bool named = !std::ranges::all_of(game.rules, &std::string::empty);
  std::string table = fmt::format(
      "Move  {}\n", row("White", "Black", pace.empty() ? "" : "Needs", named ? "Rule" : ""));
  for (std::size_t first = 0; first < rows.size();) {
    const auto [period, end] = cycle_from(rows, first);
    for (std::size_t i = first; i < first + period; ++i) {
      table += fmt::format("{:>4}  {}\n", i + 1, rows[i]);
    }
    if (end > first + period) {
      table += fmt::format("      ... and the same {}up to move {}\n",
                           period == 1 ? "" : counted(period, "move") + ' ', end);
    }
    first = end;
  }
  return table;
}

std::string captioned(const std::vector<Board>& boards, std::size_t ply, std::size_t other) {
  const std::string caption =
      ply == 0 ? "The start"
               : fmt::format("After {} {}", ply % 2 == 1 ? "move" : "reply", (ply + 1) / 2);
  return caption + '\n' + draw_board(boards[ply], boards[other]);
}

struct Block {
  explicit Block(const std::string& text) {
    std::istringstream stream(text);
    for (std::string line; std::getline(stream, line);) {
      width = std::max(width, line.size());
      lines.push_back(line);
    }
  }

  std::vector<std::string> lines;
  std::size_t width = 0;
};

std::string side_by_side(const std::string& first, const std::string& second) {
  Block left(first);
  const Block right(second);
  if (left.width + GUTTER + right.width > TRANSCRIPT_COLUMNS) return first + '\n' + second;
  left.lines.resize(std::max(left.lines.size(), right.lines.size()));
  std::string text;
  for (std::size_t i = 0; i < left.lines.size(); ++i) {
    text += i < right.lines.size()
                ? fmt::format("{:<{}}{}\n", left.lines[i], left.width + GUTTER, right.lines[i])
                : left.lines[i] + '\n';
  }
  return text;
}

}  // namespace

std::vector<Board> boards_of(const Game& game) {
  std::vector<Board> boards{game.start};
  for (std::size_t i = 0; i < game.moves.size(); ++i) {
    if (!is_legal(relative(boards.back()), game.moves[i])) break;
    boards.push_back(after(boards.back(), game.moves[i]));
    if (i < game.replies.size()) boards.push_back(after_reply(boards.back(), game.replies[i]));
  }
  return boards;
}

std::string transcript(const Game& game, const std::vector<Pace>& pace) {
  const std::vector<Board> boards = boards_of(game);
  const std::size_t last = boards.size() - 1;
  std::string text = fmt::format("Start: {}\n\n", to_text(game.start));
  if (!game.moves.empty()) text += move_table(game, pace) + '\n';
  if (!pace.empty()) text += fmt::format("{}\n\n", PACE_LEGEND);
  text += last == 0
              ? captioned(boards, 0, 0)
              : side_by_side(captioned(boards, last - 1, last), captioned(boards, last, last - 1));
  return fmt::format("{}\n{}\n", text, BOARD_LEGEND);
}

}  // namespace kinghunt
