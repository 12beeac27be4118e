#include "reports/board_view.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "reports/notation.hpp"
#include "reports/text.hpp"
#include "strategy/rules.hpp"

namespace kinghunt {
namespace {

constexpr int ROOM_AROUND_BLACK = 2;

// The least shift of the centre that brings a square within reach of it.
Square pan(Square centre, Square to, int reach) {
  return {std::clamp(centre.x, to.x - reach, to.x + reach),
          std::clamp(centre.y, to.y - reach, to.y + reach)};
}

// The view moves only when it must, so that the eye can follow a game.
Square follow(Square centre, const Board& board) {
  return pan(pan(centre, board.king, VIEW_REACH), board.black, VIEW_REACH - ROOM_AROUND_BLACK);
}

BoardView look_at(const Board& board, Square last_centre) {
  BoardView view{board, follow(last_centre, board)};
  for (int y = VIEW_REACH; y >= -VIEW_REACH; --y) {
    for (int x = -VIEW_REACH; x <= VIEW_REACH; ++x) {
      const Square square = view.centre + Square{x, y};
      view.attacked += attacks(relative(board), square - board.black) ? '1' : '0';
    }
  }
  return view;
}

std::string prospects(const Position& position) {
  switch (status(position)) {
    case Status::MATE: return "Mate.";
    case Status::STALEMATE: return "Stalemate.";
    case Status::ROOK_HANGS: return "Black can take a rook.";
    case Status::PLAYING: break;
  }
  return fmt::format("{}Black has {}.", in_check(position) ? "Check. " : "",
                     counted(static_cast<std::uint64_t>(replies(position).size()), "option"));
}

BoardView white_moves(const BoardView& before, Move move) {
  const Square from = before.board.black + relative(before.board)[move.piece];
  if (!is_legal(relative(before.board), move)) {
    BoardView tried = before;
    tried.arrow = {from, move.step};
    tried.fails = true;
    tried.caption = to_text(move) + " is illegal.";
    return tried;
  }
  BoardView view = look_at(after(before.board, move), before.centre);
  const Position position = relative(view.board);
  for (const Square step : replies(position)) view.options.push_back(view.board.black + step);
  view.arrow = {from, move.step};
  view.fails = !is_safe(relative(before.board), move);
  view.caption = fmt::format("{} goes to {}. {}", name_of(move.piece), to_text(from + move.step),
                             prospects(position));
  return view;
}

BoardView black_replies(const BoardView& before, Square step) {
  BoardView view = look_at(after_reply(before.board, step), before.centre);
  view.arrow = {before.board.black, step};
  view.caption = fmt::format("Black steps to {}.", to_text(view.board.black));
  return view;
}

}  // namespace

std::vector<BoardView> views_of(const Game& game) {
  std::vector<BoardView> views{look_at(game.start, game.start.black)};
  views.back().caption = "The start. White is to move.";
  for (std::size_t i = 0; i < game.moves.size(); ++i) {
    views.push_back(white_moves(views.back(), game.moves[i]));
    if (i < game.replies.size()) views.push_back(black_replies(views.back(), game.replies[i]));
  }
  return views;
}

BoardView view_of(const RuleUse& use) {
  const BoardView before = look_at(place(use.example, {0, 0}), {0, 0});
  const BoardView moved = white_moves(before, use.move);
  BoardView view = before;
  view.arrow = moved.arrow;
  view.fails = moved.fails;
  view.caption = fmt::format("plays {}. {}", to_text(use.move), moved.caption);
  return view;
}

}  // namespace kinghunt
