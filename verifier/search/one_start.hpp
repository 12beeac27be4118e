// verify --start: one start against every defence.
#pragma once

#include "strategy/adapter.hpp"
#include "verifier/search/prove.hpp"

namespace kinghunt {

// Fills in a result from open_result with the start's longest game, or with a lost one. The player
// sees the board through `frame`. Throws as Proof::run does.
template <SearchablePlayer P>
void prove_one_start(P& player, const Board& start, const Settings& settings, Result& result,
                     Frame frame = {}) {
  Witness witness{.position = frame.view(relative(start)), .black = start.black};
  {
    Explorer explorer(player, settings.max_moves, settings.stop);
    typename P::Worker::Turn turn{};
    turn.position = witness.position;
    turn.input = witness.black;
    try {
      explorer.questioner.play({&turn, 1});
      witness.outcome = explorer.judge(turn);
    } catch (const Stopped& stopped) {
      result.reason = stopped.what();
    }
    result.run.moves_played = explorer.questioner.moves_played;
  }
  if (!witness.outcome.known()) return conclude(result, {});

  Line line = Tracer(player, settings.max_moves, settings.stop).trace(witness);
  for (Move& move : line.moves) move = frame.real(move);
  for (Square& step : line.replies) step = frame.symmetry.undo(step);
  const Refereed played =
      confirm(player.contestant(), start, line, witness.outcome, settings.max_moves);
  Shell shell{.finished = true};
  if (played.failure) {
    const bool blames_rule = witness.outcome.rule() != 0;
    shell.tally.failures = {{blames_rule ? played.game.rules.back() : "",
                             1,
                             0,
                             {*played.failure, played.cause, played.game}}};
  } else {
    shell.tally.mate_lengths[witness.outcome.moves()] = 1;
    shell.tally.longest = {0, played.game};
  }
  conclude(result, {shell});
}

}  // namespace kinghunt
