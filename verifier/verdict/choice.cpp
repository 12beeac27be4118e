#include "verifier/verdict/choice.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "reports/input_error.hpp"
#include "verifier/players/process/process.hpp"
#include "verifier/players/process/resident.hpp"
#include "verifier/players/strategy/builtin.hpp"
#include "verifier/players/strategy/source.hpp"
#include "verifier/system/files.hpp"
#include "verifier/toolchain/pascal.hpp"
#include "verifier/toolchain/solution.hpp"
#include "verifier/toolchain/source_file.hpp"
#include "verifier/verdict/attempt.hpp"
#include "verifier/verdict/next_steps.hpp"
#include "verifier/verdict/plan.hpp"
#include "verifier/verdict/verify_program.hpp"
#include "verifier/verdict/verify_strategy.hpp"

namespace kinghunt {
namespace {

Command command_of(const PlayerChoice& choice, const StopToken& stop) {
  return choice.command.empty() ? build_solution(choice.name, stop) : choice.command;
}

std::vector<Runner> runners_of(const PlayerChoice& choice, const StopToken& stop) {
  // So that openings take about a quarter of the time.
  constexpr int OPENING_MOVES_PER_GAME = 12;
  const Command fresh = command_of(choice, stop);
  std::vector<Runner> runners;
  for (const ResidentRunner& resident : resident_runners(choice.name, fresh, stop)) {
    runners.push_back(
        {[command = resident.command, stop] { return resident_contestant(command, stop); },
         OPENING_MOVES_PER_GAME / resident.start_cost});
  }
  runners.push_back(process_runner(fresh, stop));
  return runners;
}

Result verify_by_kind(const PlayerChoice& choice, const Settings& settings) {
  const Player player = identify(choice);
  if (player.kind == PlayerKind::STRATEGY) return verify_strategy(player.name, settings);
  if (player.kind == PlayerKind::PROGRAM) return verify_program(choice.name, settings);
  if (settings.audit)
    throw InputError("--audit checks a proof, and this solution can only be hunted");
  return attempt(open_result(player, settings), [&](Result& result) {
    const Plan plan(player);
    result = plan.hunt(runners_of(choice, settings.stop), settings,
                       "the memory of a process cannot be searched");
  });
}

}  // namespace

Player identify(const PlayerChoice& choice) {
  const std::string& name = choice.name;
  if (!choice.command.empty()) {
    if (!name.empty())
      throw InputError(fmt::format("give either {} or a command after --, not both", name));
    return {.kind = PlayerKind::PROCESS,
            .name = fmt::format("{}", fmt::join(choice.command, " ")),
            .command = choice.command};
  }
  if (name.empty()) return {PlayerKind::STRATEGY, std::string(DEFAULT_STRATEGY)};
  if (find_builtin(name) != nullptr) return {PlayerKind::STRATEGY, name};

  const bool is_header = extension_of(name) == ".hpp" || extension_of(name) == ".h";
  const PlayerKind kind = is_pascal(name)                       ? PlayerKind::PROGRAM
                          : !is_c_or_cpp(name) && !is_header    ? PlayerKind::PROCESS
                          : is_header || is_strategy_file(name) ? PlayerKind::STRATEGY
                                                                : PlayerKind::PROGRAM;
  return {kind, name, sha256(read_file(name, std::size_t{1} << 30))};
}

Result verify_player(const PlayerChoice& choice, const Settings& settings) {
  return timed_run(settings, [&](const Settings& timed) {
    Result result = verify_by_kind(choice, timed);
    if (result.verdict == Verdict::INCOMPLETE && result.run.next_steps.empty() &&
        timed.stop.requested()) {
      result.run.next_steps = steps_after_stop(result, timed);
    }
    return result;
  });
}

std::unique_ptr<Contestant> make_contestant(const PlayerChoice& choice) {
  const Player player = identify(choice);
  return player.kind == PlayerKind::STRATEGY ? strategy_contestant(player.name)
                                             : process_contestant(command_of(choice, {}));
}

}  // namespace kinghunt
