#include "verifier/verdict/verify_by_hunt.hpp"

#include <fmt/format.h>

#include "reports/input_error.hpp"
#include "verifier/players/process/process.hpp"
#include "verifier/referee/random_starts.hpp"
#include "verifier/verdict/attempt.hpp"

namespace kinghunt {
namespace {

void check_options(Result& result, const Settings& settings) {
  if (!settings.counts_all && !settings.shard) return;
  const std::string complaint =
      fmt::format("{} needs an exhaustive search, and this solution can only be hunted",
                  settings.shard ? "--shard" : "--all");
  if (result.player.kind == PlayerKind::PROCESS) {
    throw InputError(complaint + (settings.shard ? "; give each machine its own --seed" : ""));
  }
  result.notes.push_back(complaint + ", so it had no effect.");
}

}  // namespace

Result verify_by_hunt(Player player, const MakeContestant& make, const Settings& settings,
                      std::string why_unprovable, const std::optional<Trial>& lead) {
  Result result = open_result(std::move(player), settings);
  check_options(result, settings);
  if (why_unprovable.empty()) why_unprovable = "the memory of a process cannot be searched";

  const Hunted hunted = hunt(make, settings, lead);
  result.run.moves_played = hunted.moves_played;
  result.run.notes = hunted.run_notes;
  result.notes.insert(result.notes.end(), hunted.notes.begin(), hunted.notes.end());

  std::vector<Shell> shells;
  if (const std::optional<Refereed>& lost = hunted.lost; lost && lost->failure) {
    if (settings.counts_all) result.reason = why_unprovable + ", so starts were not counted";
    shells.resize(static_cast<std::size_t>(radius_of(lost->game.start)));
    shells.back().tally.failures = {{"", 1, 0, {*lost->failure, lost->cause, lost->game}}};
  } else {
    result.reason = why_unprovable + ", and a hunt found no lost game";
    if (!hunted.stopped.empty()) result.reason += "; " + hunted.stopped;
  }
  conclude(result, std::move(shells));
  return result;
}

Result verify_by_hunt(Player player, const Command& command, const Settings& settings,
                      std::string why_unprovable, const std::optional<Trial>& lead) {
  const MakeContestant make = [&] { return process_contestant(command, settings.stop); };
  return verify_by_hunt(std::move(player), make, settings, std::move(why_unprovable), lead);
}

}  // namespace kinghunt
