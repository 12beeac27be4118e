#include "verifier/referee/stored_game.hpp"

#include <fmt/format.h>

#include "reports/input_error.hpp"
#include "reports/text.hpp"
#include "reports/transcript.hpp"

namespace kinghunt {
namespace {

// Plays the moves of a game. Asked for one more, it fails.
class Recording : public Contestant {
 public:
  explicit Recording(const Game& game) : game_(game) {}

  Answer begin(const Board&) override { return next(); }
  Answer reply(Square) override { return next(); }

 private:
  Answer next() {
    if (played_ == game_.moves.size()) return Answer::failed(Failure::CRASH, "White has no move");
    return {game_.moves[played_++]};
  }

  const Game& game_;
  std::size_t played_ = 0;
};

// Whether the position after the last move has stood before.
bool repeats(const Game& game) {
  const std::vector<Board> boards = boards_of(game);
  for (std::size_t ply = 1; ply + 1 < boards.size(); ply += 2) {
    if (relative(boards[ply]) == relative(boards.back())) return true;
  }
  return false;
}

// The board cannot tell why a player gave no move, nor whether its memory repeats.
bool fits(std::optional<Failure> claimed, const Refereed& played) {
  if (claimed == Failure::HANG || claimed == Failure::PROTOCOL) {
    return played.failure == Failure::CRASH;
  }
  if (claimed == Failure::ENDLESS) {
    return !played.mate && played.failure.value_or(Failure::TOO_LONG) == Failure::TOO_LONG &&
           repeats(played.game);
  }
  return claimed ? played.failure == claimed : played.mate;
}

Refereed confirmed(const Refereed& stored, int max_moves) {
  const Game& game = stored.game;
  Recording white(game);
  const Refereed played = referee(white, game.start, scripted(game.replies), max_moves);
  if (played.game.moves == game.moves && played.game.replies == game.replies &&
      fits(stored.failure, played)) {
    return stored;
  }
  const std::string ending = played.failure
                                 ? played.cause
                                 : fmt::format("Move {} {}.", played.game.moves.size(),
                                               played.mate ? "mates" : "has no legal reply");
  throw InputError(fmt::format("the stored game should end as \"{}\" after {}, but does not. {}",
                               stored.failure ? name_of(*stored.failure) : "mate",
                               counted(game.moves.size(), "move"), ending));
}

}  // namespace

Refereed stored_game(const Result& result) {
  if (const Counterexample* lost = result.tally.counterexample()) {
    return confirmed({lost->game, false, lost->kind, lost->cause}, result.max_moves);
  }
  if (!result.tally.longest) throw InputError("this result holds no game");
  return confirmed({result.tally.longest->game, true}, result.max_moves);
}

}  // namespace kinghunt
