#include "reports/jury_log.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cstdint>
#include <optional>

#include "reports/diagram.hpp"
#include "reports/notation.hpp"
#include "reports/text.hpp"
#include "reports/transcript.hpp"
#include "strategy/rules.hpp"

namespace kinghunt {
namespace {

// White's move and Black's answer.
struct Turn {
  Move move;
  std::string_view rule;
  Square from;
  std::optional<Board> board;     // After the move; nothing if it is illegal.
  std::optional<Square> king_to;  // Where Black went.
  std::optional<Piece> taken;
};

// A record stops when a rook hangs. Here Black goes on to take it.
std::vector<Turn> turns_of(const Game& game) {
  const std::vector<Board> boards = boards_of(game);
  std::vector<Turn> turns;
  for (std::size_t i = 0; i < game.moves.size(); ++i) {
    const Move move = game.moves[i];
    const Board& before = boards.at(2 * i);
    Turn& turn = turns.emplace_back(Turn{move, {}, before.black + relative(before)[move.piece]});
    if (i < game.rules.size()) turn.rule = game.rules[i];
    if (2 * i + 1 == boards.size()) break;
    turn.board = boards[2 * i + 1];
    if (2 * i + 2 < boards.size()) turn.king_to = boards[2 * i + 2].black;

    if (const Position p = relative(*turn.board); status(p) == Status::ROOK_HANGS) {
      turn.taken = replies(p).contains(p.rook1) ? ROOK1 : ROOK2;
      turn.king_to = before.black + p[*turn.taken];
    }
  }
  return turns;
}

bool ends_in_mate(const std::vector<Turn>& turns) {
  return !turns.empty() && turns.back().board &&
         status(relative(*turns.back().board)) == Status::MATE;
}

std::string_view jury_name(Piece piece) {
  return piece == KING ? "king" : piece == ROOK1 ? "1st rook" : "2nd rook";
}

std::string jury_square(std::int64_t x, std::int64_t y) { return fmt::format("({} {})", x, y); }
std::string jury_square(Square s) { return jury_square(s.x, s.y); }

std::string jury_position(Square black, const Board& white) {
  return fmt::format("king on {}, white rooks on {} {}, white king on {}", jury_square(black),
                     jury_square(white.rook1), jury_square(white.rook2), jury_square(white.king));
}

std::string jury_turn(const Turn& turn) {
  // An illegal step may be as large as an int.
  std::string text = fmt::format("Max moves {} to {}...\n", jury_name(turn.move.piece),
                                 jury_square(std::int64_t{turn.from.x} + turn.move.step.x,
                                             std::int64_t{turn.from.y} + turn.move.step.y));
  if (!turn.board) return text;
  text += "OK.\n";
  if (replies(relative(*turn.board)).empty()) return text + "It's nowhere for king to go :-(\n";
  if (!turn.king_to) return text;
  text += "Alex moved king to " + jury_square(*turn.king_to);
  if (turn.taken) return text + fmt::format(" and took the {}\n", jury_name(*turn.taken));
  return text + fmt::format("\nBlack {}\n", jury_position(*turn.king_to, *turn.board));
}

std::string icn_square(Square s) { return fmt::format("{},{}", s.x, s.y); }

}  // namespace

std::string jury_log(const Game& game, std::string_view cause) {
  const std::vector<Turn> turns = turns_of(game);
  std::string log =
      fmt::format("Starting position: black {}.\n", jury_position(game.start.black, game.start));
  int number = 0;
  for (const Turn& turn : turns) log += fmt::format("Turn {}\n{}", ++number, jury_turn(turn));
  if (ends_in_mate(turns)) return log + "Game over! Checkmate - Max wins!\n";
  if (game.replies.size() == turns.size()) log += fmt::format("Turn {}\n", number + 1);
  return log + fmt::format("Game over! Max loses. {}\n", printable(cause));
}

std::string board_log(const Game& game, std::string_view cause, const std::vector<Pace>& pace) {
  const std::vector<Turn> turns = turns_of(game);
  std::string log =
      fmt::format("{}\n\nStart: {}\n{}", BOARD_LEGEND, to_text(game.start), draw_board(game.start));
  std::size_t number = 0;
  for (const Turn& turn : turns) {
    log += fmt::format("\nMove {}: {}", ++number, to_text(turn.move));
    log += turn.rule.empty() ? "\n" : fmt::format(" ({})\n", printable(turn.rule));
    if (const auto [needed, wasted] = pace.empty() ? Pace{} : pace.at(number - 1); needed) {
      log += fmt::format("The built-in strategy would mate in {}.{}\n", *needed,
                         wasted ? " This move makes no progress." : "");
    }
    if (turn.board) log += draw_board(*turn.board);
    if (!turn.king_to) continue;
    log += turn.taken ? fmt::format("Black takes {} on", name_of(*turn.taken)) : "Black goes to";
    log += fmt::format(" {}.\n", to_text(*turn.king_to));
  }
  if (ends_in_mate(turns)) return log + fmt::format("\nMate at move {}.\n", number);
  return log + fmt::format("\n{}\n", printable(cause));
}

std::string infinite_chess_notation(const Game& game) {
  std::vector<std::string> plies;
  const auto add = [&](Square from, Square to) {
    plies.push_back(icn_square(from) + '>' + icn_square(to));
  };
  for (const Turn& turn : turns_of(game)) {
    if (!turn.board) break;
    add(turn.from, turn.from + turn.move.step);
    if (turn.king_to) add(turn.board->black, *turn.king_to);
  }
  const Board& start = game.start;
  return fmt::format("w 1 k{}|R{}|R{}|K{}{}{}\n", icn_square(start.black), icn_square(start.rook1),
                     icn_square(start.rook2), icn_square(start.king), plies.empty() ? "" : " ",
                     fmt::join(plies, "|"));
}

}  // namespace kinghunt
