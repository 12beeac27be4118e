#include "verifier/search/prove.hpp"

#include "reports/notation.hpp"

namespace kinghunt {

Refereed confirm(Contestant& white, const Board& start, const Line& line, Outcome outcome,
                 int max_moves) {
  Refereed played = referee(white, start, scripted(line.replies), max_moves);
  const bool same_line = played.game.moves == line.moves && played.game.replies == line.replies;
  const bool unfinished =
      !played.mate && played.failure.value_or(Failure::TOO_LONG) == Failure::TOO_LONG;
  if (line.loop_start != 0 && unfinished) {
    played.failure = Failure::ENDLESS;
    played.cause =
        fmt::format("The game loops for ever: after move {} it stands as it did after move {}.",
                    line.moves.size(), line.loop_start);
  }
  const bool same_end = outcome.lost() ? played.failure && outcome.is(*played.failure)
                                       : played.mate && std::ssize(line.moves) == outcome.moves();
  if (!same_line || !same_end) {
    throw Contradiction(fmt::format(
        "the player did not repeat itself when the game from {} was replayed, so it depends on "
        "something that the search cannot see{}{}",
        to_text(start), played.cause.empty() ? "" : ". ", played.cause));
  }
  return played;
}

void keep_first_failure(SweptShell& shell, int radius) {
  std::optional<Witness> first;
  for (const auto& [cause, losses] : shell.ledger.losses) {
    if (!first || losses.first.rank < first->rank) first = losses.first;
  }
  if (!first) return;
  shell = {false, Ledger(radius), {}};
  shell.ledger.enter(first->rank, first->position, first->black, first->weight, first->outcome);
}

}  // namespace kinghunt
