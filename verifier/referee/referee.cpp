#include "verifier/referee/referee.hpp"

#include <fmt/format.h>

#include "reports/notation.hpp"
#include "strategy/rules.hpp"

namespace kinghunt {
namespace {

std::string describe_foul(const Board& board, Move move) {
  const Position position = relative(board);
  const auto target = [&] { return to_text(board.black + position[move.piece] + move.step); };
  switch (foul(position, move)) {
    case Foul::NO_PIECE: return "there is no such piece";
    case Foul::NO_STEP: return "a piece must move";
    case Foul::TOO_FAR:
      return move.piece == KING ? "the king moves one square"
                                : fmt::format("a rook moves at most {} squares", ROOK_REACH);
    case Foul::NOT_STRAIGHT: return "a rook moves along a rank or a file";
    case Foul::OCCUPIED: return target() + " is occupied";
    case Foul::JUMP: return "a rook cannot jump over a piece";
    default: return target() + " is next to the black king";
  }
}

// Judges White's move and makes it on the board. Returns an answer with a failure if it loses.
Answer make_move(Board& board, Move move) {
  if (!is_legal(relative(board), move)) {
    return Answer::failed(Failure::ILLEGAL_MOVE,
                          to_text(move) + " is illegal: " + describe_foul(board, move));
  }
  board = after(board, move);
  const Position position = relative(board);
  if (status(position) == Status::STALEMATE) {
    return Answer::failed(Failure::STALEMATE,
                          to_text(move) + " stalemates: Black has no move and is not in check");
  }
  if (status(position) == Status::ROOK_HANGS) {
    const Piece rook = replies(position).contains(position.rook1) ? ROOK1 : ROOK2;
    return Answer::failed(Failure::ROOK_CAPTURED,
                          fmt::format("{} lets Black take the unguarded {} on {}", to_text(move),
                                      name_of(rook), to_text(board.black + position[rook])));
  }
  return {};
}

}  // namespace

Defender scripted(std::vector<Square> script, Defender afterwards) {
  return [script = std::move(script), afterwards = std::move(afterwards)](
             const Game& game, const Board& now) -> std::optional<Square> {
    const std::size_t next = game.replies.size();
    if (next < script.size() &&
        std::equal(game.replies.begin(), game.replies.end(), script.begin()) &&
        replies(relative(now)).contains(script[next])) {
      return script[next];
    }
    return afterwards ? afterwards(game, now) : std::nullopt;
  };
}

Refereed referee(Contestant& white, const Board& start, const Defender& black, int max_moves) {
  Refereed ended;
  Game& game = ended.game;
  Board board = game.start = start;
  Answer answer = white.begin(start);
  for (int number = 1;; ++number) {
    if (!answer.failure) {
      game.moves.push_back(answer.move);
      game.rules.push_back(answer.rule);
      answer = make_move(board, answer.move);
    }
    if (answer.failure) {
      ended.failure = answer.failure;
      ended.cause = fmt::format("At move {}, {}.", number, answer.cause);
      break;
    }
    ended.mate = status(relative(board)) == Status::MATE;
    if (ended.mate) break;
    if (number == max_moves) {
      ended.failure = Failure::TOO_LONG;
      ended.cause = fmt::format("No mate by move {}.", number);
      break;
    }
    const std::optional<Square> step = black(game, board);
    if (!step) break;
    game.replies.push_back(*step);
    board = after_reply(board, *step);
    answer = white.reply(*step);
  }
  white.end();
  return ended;
}

}  // namespace kinghunt
