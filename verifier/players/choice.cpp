#include "verifier/players/choice.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "reports/input_error.hpp"
#include "verifier/hunt/hunt.hpp"
#include "verifier/players/process/native.hpp"
#include "verifier/players/process/process.hpp"
#include "verifier/players/program/program.hpp"
#include "verifier/players/strategy/builtin.hpp"
#include "verifier/players/strategy/source.hpp"
#include "verifier/players/strategy/verify_strategy.hpp"
#include "verifier/search/prove.hpp"
#include "verifier/system/files.hpp"

namespace kinghunt {
namespace {

Player identify(const PlayerChoice& choice) {
  const std::string& name = choice.name;
  if (!choice.command.empty()) {
    if (!name.empty())
      throw InputError(fmt::format("give either {} or a command after --, not both", name));
    return {PlayerKind::PROCESS, fmt::format("{}", fmt::join(choice.command, " "))};
  }
  if (name.empty()) return {PlayerKind::STRATEGY, std::string(DEFAULT_STRATEGY)};
  if (find_builtin(name) != nullptr) return {PlayerKind::STRATEGY, name};

  const bool is_header = extension_of(name) == ".hpp" || extension_of(name) == ".h";
  const PlayerKind kind = !is_c_or_cpp(name) && !is_header      ? PlayerKind::PROCESS
                          : is_header || is_strategy_file(name) ? PlayerKind::STRATEGY
                                                                : PlayerKind::PROGRAM;
  return {kind, name, sha256(read_file(name, std::size_t{1} << 30))};
}

Command command_of(const PlayerChoice& choice) {
  return choice.command.empty() ? build_solution(choice.name) : choice.command;
}

}  // namespace

Result verify_player(const PlayerChoice& choice, const Settings& settings) {
  const Player player = identify(choice);
  if (player.kind == PlayerKind::STRATEGY) return verify_strategy(player.name, settings);
  if (settings.audit)
    throw InputError("--audit checks the proof of a strategy, and this is a whole solution");
  if (player.kind == PlayerKind::PROGRAM) return verify_program(choice.name, settings);
  try {
    return hunt(player, command_of(choice), settings, "");
  } catch (const Stopped& while_building) {
    return abandoned(open_result(player, settings), while_building.what());
  }
}

std::unique_ptr<Contestant> make_contestant(const PlayerChoice& choice) {
  const Player player = identify(choice);
  return player.kind == PlayerKind::STRATEGY ? strategy_contestant(player.name)
                                             : process_contestant(command_of(choice));
}

}  // namespace kinghunt
