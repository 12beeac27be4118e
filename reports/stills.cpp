#include "reports/stills.hpp"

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

Still take_still(const Board& board, Square last_centre) {
  Still still{board, follow(last_centre, board)};
  for (int y = VIEW_REACH; y >= -VIEW_REACH; --y) {
    for (int x = -VIEW_REACH; x <= VIEW_REACH; ++x) {
      const Square square = still.centre + Square{x, y};
      still.attacked += attacks(relative(board), square - board.black) ? '1' : '0';
    }
  }
  return still;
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

Still white_moves(const Still& before, Move move) {
  const Square from = before.board.black + relative(before.board)[move.piece];
  if (!is_legal(relative(before.board), move)) {
    Still tried = before;
    tried.arrow = {from, move.step};
    tried.fails = true;
    tried.caption = to_text(move) + " is illegal.";
    return tried;
  }
  Still still = take_still(after(before.board, move), before.centre);
  const Position position = relative(still.board);
  for (const Square step : replies(position)) still.options.push_back(still.board.black + step);
  still.arrow = {from, move.step};
  still.fails = !is_safe(relative(before.board), move);
  still.caption = fmt::format("{} goes to {}. {}", name_of(move.piece), to_text(from + move.step),
                              prospects(position));
  return still;
}

Still black_replies(const Still& before, Square step) {
  Still still = take_still(after_reply(before.board, step), before.centre);
  still.arrow = {before.board.black, step};
  still.caption = fmt::format("Black steps to {}.", to_text(still.board.black));
  return still;
}

}  // namespace

std::vector<Still> stills_of(const Game& game) {
  std::vector<Still> stills{take_still(game.start, game.start.black)};
  stills.back().caption = "The start. White is to move.";
  for (std::size_t i = 0; i < game.moves.size(); ++i) {
    stills.push_back(white_moves(stills.back(), game.moves[i]));
    if (i < game.replies.size()) stills.push_back(black_replies(stills.back(), game.replies[i]));
  }
  return stills;
}

Still still_of(const RuleUse& use) {
  return stills_of({.start = place(use.example, {0, 0}), .moves = {use.move}}).back();
}

}  // namespace kinghunt
