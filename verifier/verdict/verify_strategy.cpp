#include "verifier/verdict/verify_strategy.hpp"

#include "verifier/players/strategy/builtin.hpp"
#include "verifier/players/strategy/loaded.hpp"
#include "verifier/players/strategy/sanitized.hpp"
#include "verifier/players/strategy/strategy_player.hpp"
#include "verifier/system/files.hpp"
#include "verifier/system/threads.hpp"
#include "verifier/verdict/attempt.hpp"
#include "verifier/verdict/other_builds.hpp"
#include "verifier/verdict/strategy_search.hpp"

namespace kinghunt {
namespace {

void verify_file(const StrategySource& source, const Settings& settings, Result& result) {
  const CompiledStrategy compiled(source);
  const std::string submission = write_submission(source, compiled.needs());
  result.player.submission_sha256 = sha256(submission);
  const std::shared_ptr<Strategy> strategy = search_build(compiled, settings, result);
  if (const Counterexample* lost = result.tally.counterexample()) {
    // An overflow may have another result in the judge's build, which then need not lose.
    const Game& game = lost->game;
    if (strategy->had_bad_arithmetic() && game.moves.size() > game.replies.size() &&
        !BuiltSubmission::oldest(source.compiler(), submission).plays(game, settings.stop)) {
      strategy->check_arithmetic();
    }
    return;
  }
  if (result.verdict == Verdict::INCOMPLETE) {
    result.notes.emplace_back(
        "The checks for undefined behaviour and on the submission's other builds run only after a "
        "whole search.");
    return;
  }
  check_other_builds(source, compiled, settings, result);
  check_sanitized(source, *strategy, settings);
  const BuiltSubmission built = BuiltSubmission::oldest(source.compiler(), submission);
  if (result.tally.longest) built.check_plays(result.tally.longest->game, settings.stop);
}

}  // namespace

Result verify_strategy(const std::string& name, const Settings& settings) {
  use_standard_stack();
  const Player player{PlayerKind::STRATEGY, name, sha256(strategy_text(name))};
  return attempt(open_result(player, settings), [&](Result& result) {
    const StrategySource source(name, settings.stop);
    const Module* builtin = find_builtin(name);
    if (builtin == nullptr) return verify_file(source, settings, result);
    result.player.submission_sha256 = sha256(write_submission(source, {}));
    search_strategy(start_builtin(*builtin), settings, result);
  });
}

std::unique_ptr<Contestant> strategy_contestant(const std::string& name) {
  if (const Module* builtin = find_builtin(name))
    return strategy_contestant(start_builtin(*builtin));
  return strategy_contestant(
      std::make_shared<LoadedStrategy>(CompiledStrategy(StrategySource(name, {})), StopToken()));
}

Refereed longest_game(const Board& start) {
  return StrategyPlayer(start_builtin(*find_builtin(DEFAULT_STRATEGY)), UINT64_MAX)
      .longest_game(start);
}

}  // namespace kinghunt
