#include "verifier/verdict/verify_strategy.hpp"

#include "verifier/audit/audit.hpp"
#include "verifier/players/strategy/builtin.hpp"
#include "verifier/players/strategy/loaded.hpp"
#include "verifier/players/strategy/sanitized.hpp"
#include "verifier/players/strategy/strategy_player.hpp"
#include "verifier/system/files.hpp"
#include "verifier/system/machine.hpp"
#include "verifier/system/threads.hpp"
#include "verifier/verdict/attempt.hpp"

namespace kinghunt {
namespace {

// What is left of the limit after what is in use now, the threads, and the reports.
std::uint64_t memo_budget(const Settings& settings) {
  const auto radius = static_cast<std::uint64_t>(settings.radius);
  const std::uint64_t offsets = 16 * radius * radius;
  const std::uint64_t per_thread =
      (1280 << 10) + 8 * offsets * static_cast<std::uint64_t>(settings.max_moves);
  const std::uint64_t rest =
      peak_memory() + (8 << 20) + per_thread * static_cast<std::uint64_t>(settings.threads);
  return settings.memory_limit - std::min(rest, settings.memory_limit);
}

void search(const std::shared_ptr<Strategy>& strategy, const Settings& settings, Result& result) {
  result.player.rules = strategy->rules();
  StrategyPlayer player(strategy, memo_budget(settings), settings.stop);
  player.prove(settings, result);
  if (settings.audit && result.verdict == Verdict::PROVED) {
    audit(*strategy, player.memo(), result, settings.threads, settings.stop);
    result.audited = true;
  }
}

void verify_file(const StrategySource& source, Settings settings, Result& result) {
  const CompiledStrategy compiled(source, settings.stop);
  result.player.submission_sha256 = sha256(source.submission(compiled.prints()));
  const auto strategy = std::make_shared<LoadedStrategy>(compiled);
  if (strategy->needs_main_thread()) settings.threads = 1;
  search(strategy, settings, result);
  if (result.verdict == Verdict::REFUTED) return;

  // Even the radii that a stopped run has finished count only if these checks pass.
  if (!strategy->rehearsal_failure().empty()) {
    throw Unprovable("in a game that its submission plays at start-up, " +
                     strategy->rehearsal_failure());
  }
  if (result.verdict != Verdict::INCOMPLETE) {
    check_sanitized(source, compiled.compiler(), *strategy, settings);
  } else {
    result.notes.emplace_back("The check for undefined behaviour runs only after a whole search.");
  }
}

}  // namespace

Result verify_strategy(const std::string& name, const Settings& settings) {
  use_standard_stack();
  const StrategySource source(name);
  return attempt(open_result({PlayerKind::STRATEGY, name, source.sha256()}, settings),
                 [&](Result& result) {
                   const Module* builtin = find_builtin(name);
                   if (builtin == nullptr) return verify_file(source, settings, result);
                   result.player.submission_sha256 = sha256(source.submission(false));
                   search(start_builtin(*builtin), settings, result);
                 });
}

std::unique_ptr<Contestant> strategy_contestant(const std::string& name) {
  if (const Module* builtin = find_builtin(name))
    return strategy_contestant(start_builtin(*builtin));
  return strategy_contestant(
      std::make_shared<LoadedStrategy>(CompiledStrategy(StrategySource(name), {})));
}

Refereed longest_game(const Board& start) {
  return StrategyPlayer(start_builtin(*find_builtin(DEFAULT_STRATEGY)), UINT64_MAX)
      .longest_game(start);
}

}  // namespace kinghunt
