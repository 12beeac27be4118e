#include "verifier/players/strategy/strategy_player.hpp"

#include "verifier/players/strategy/oriented_starts.hpp"
#include "verifier/search/one_start.hpp"

namespace kinghunt {

StrategyPlayer::StrategyPlayer(std::shared_ptr<Strategy> strategy, std::uint64_t memo_bytes,
                               const StopToken& stop)
    : strategy_(std::move(strategy)),
      contestant_(strategy_contestant(strategy_)),
      memo_bytes_(memo_bytes),
      stop_(stop) {
  forget();
}

void StrategyPlayer::prove(Settings settings, Result& result) {
  constexpr std::size_t HANGS_WORTH_COUNTING = 20;
  if (settings.counts_all) strategy_->stop_after_hangs(HANGS_WORTH_COUNTING, stop_);
  settings.stop = stop_.token();
  if (const std::optional<Board>& start = settings.start)
    return prove_one_start(*this, *start, settings, result, orient(relative(*start)));
  const OrientedStarts starts(settings.radius);
  Proof(*this, starts, settings).run(result);
}

Refereed StrategyPlayer::longest_game(const Board& start) {
  constexpr std::uint64_t MOVE_BUDGET = 100'000'000;
  const Frame frame = orient(relative(start));
  Tracer tracer(*this, MAX_MOVE_LIMIT);
  tracer.limit_moves(MOVE_BUDGET);
  Line line = tracer.trace({.position = frame.view(relative(start))});
  for (Square& step : line.replies) step = frame.symmetry.undo(step);
  return referee(*contestant_, start, scripted(line.replies), MAX_MOVE_LIMIT);
}

}  // namespace kinghunt
