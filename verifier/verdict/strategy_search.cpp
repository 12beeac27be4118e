#include "verifier/verdict/strategy_search.hpp"

#include "verifier/audit/audit.hpp"
#include "verifier/players/strategy/loaded.hpp"
#include "verifier/players/strategy/strategy_player.hpp"
#include "verifier/system/machine.hpp"

namespace kinghunt {
namespace {

// What is left of the limit after what is in use now, the threads, and the reports.
std::uint64_t memory_left(const Settings& settings) {
  const auto radius = static_cast<std::uint64_t>(settings.radius);
  const std::uint64_t offsets = 16 * radius * radius;
  const std::uint64_t per_thread =
      (1792 << 10) + 8 * offsets * static_cast<std::uint64_t>(settings.max_moves);
  const std::uint64_t rest =
      resident_memory() + (8 << 20) + per_thread * static_cast<std::uint64_t>(settings.threads);
  return settings.memory_limit - std::min(rest, settings.memory_limit);
}

}  // namespace

void search_strategy(const std::shared_ptr<Strategy>& strategy, const Settings& settings,
                     Result& result) {
  result.player.rules = strategy->rules();
  StrategyPlayer player(strategy, memory_left(settings), settings.stop);
  player.prove(settings, result);
  if (settings.audit && result.verdict == Verdict::PROVED) {
    audit(*strategy, player.memo(), result, settings.threads, settings.stop);
    result.audited = true;
  }
}

std::shared_ptr<Strategy> search_build(const CompiledStrategy& compiled, Settings settings,
                                       Result& result) {
  constexpr std::uint64_t SMALL_TABLES = 1 << 20;  // Never the cause of a shortage.
  const auto strategy = std::make_shared<LoadedStrategy>(
      compiled, settings.stop, std::max(memory_left(settings), SMALL_TABLES));
  if (compiled.uses_streams() && settings.threads > 1) {
    settings.threads = 1;
    result.run.notes.emplace_back(
        "The strategy prints to a C++ stream, so one thread searched; fprintf would allow more.");
  }
  search_strategy(strategy, settings, result);
  if (result.verdict == Verdict::REFUTED) return strategy;
  // Even the radii that a stopped run has finished count only if these checks pass.
  if (!strategy->rehearsal_failure().empty()) {
    throw Unprovable("in a game that its submission plays at start-up, " +
                     strategy->rehearsal_failure());
  }
  strategy->check_arithmetic();
  return strategy;
}

}  // namespace kinghunt
