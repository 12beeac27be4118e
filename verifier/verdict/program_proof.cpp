#include "verifier/verdict/program_proof.hpp"

#include <fmt/format.h>

#include <iostream>

#include "verifier/players/process/process.hpp"
#include "verifier/players/program/divergence.hpp"

namespace kinghunt {
namespace {

constexpr double WARM_UP_SECONDS = 1;

// n states collide with a chance below n^2 / 2^112.
constexpr const char* COLLISION_NOTE =
    "The program's states are told apart by a 111-bit hash. Even among 2^36 states, the chance "
    "that any two collide is below 2^-40.";

// Each tally that a report or a merge may read.
void for_each_tally(Result& result, const std::function<void(Tally&)>& visit) {
  visit(result.tally);
  for (Shell& shell : result.shells) visit(shell.tally);
}

}  // namespace

ProgramProof::ProgramProof(const SearchableBuild& build, const std::string& source_name,
                           const StartSpace& starts, const Settings& run_settings)
    : image_(build.searched(), {build.source_name(), source_name}),
      real_(process_contestant({build.real()})),
      player(image_, *real_, run_settings),
      settings(run_settings),
      stop_(player.stop()) {
  settings.stop = stop_.token();
  // With --all, the lines that are reached must be those of the search alone.
  if (!settings.counts_all && !settings.start) warm_up(starts);
  checks_.emplace(build, source_name, player, starts, run_settings, stop_);
}

// Whatever is learnt about dead bytes changes the keys, and so empties the memo in effect. Games
// from all over teach most of it before the search begins.
void ProgramProof::warm_up(const StartSpace& starts) {
  const StopToken enough = StopSource(settings.stop, WARM_UP_SECONDS).token();
  if (!play_random_games(player, starts, settings.max_moves, enough)) return;
  divergence_ = explain_divergence(player, smallest_starts(starts),
                                   StopSource(settings.stop, WARM_UP_SECONDS).token());
  looks_hard_ = enough.requested() || !divergence_.empty();
  if (!divergence_.empty()) std::cerr << divergence_ << '\n';
}

bool ProgramProof::has_unfinished_game(const Result& result) {
  return std::ranges::any_of(result.tally.failures, [](const FailureGroup& group) {
    return group.example.kind == Failure::ENDLESS || group.example.kind == Failure::TOO_LONG;
  });
}

void ProgramProof::finish(Result& result) {
  // A real process has lost the counterexample, so that stands whatever the checks would say.
  try {
    if (result.verdict != Verdict::REFUTED) checks_->finish();
  } catch (const Stopped& stopped) {
    result.reason = stopped.what();
    result.run.notes.emplace_back(
        "The checks against the other builds did not finish, so no start counts as proved.");
    conclude(result, {});
  }
  checks_.reset();
  const std::map<int, bool> lines = image_.debug_info.lines(player.reached.blocks());
  for_each_tally(result, [&](Tally& tally) { tally.lines = lines; });
  if (result.verdict == Verdict::REFUTED) describe_losses(result);
  if (result.verdict == Verdict::INCOMPLETE && !divergence_.empty())
    result.run.notes.push_back(divergence_);
  result.notes.emplace_back(COLLISION_NOTE);
}

void ProgramProof::describe_losses(Result& result) try {
  ProgramPlayer fresh(image_, *real_, Settings{.memory_limit = UINT64_MAX});
  ProgramPlayer::Worker worker(fresh);
  for_each_tally(result, [&](Tally& tally) {
    for (FailureGroup& group : tally.failures) {
      Counterexample& example = group.example;
      if (example.kind == Failure::HANG) continue;
      const PlayedThrough played = worker.instance().play_through(Inputs(example.game));
      const bool last_move_loses = example.kind <= Failure::STALEMATE;
      if (last_move_loses && played.moves == example.game.moves) example.line = played.lines.back();
    }
  });
  if (settings.counts_all) return;
  // How far the threads had got when the loss was found differs from run to run.
  const std::map<int, bool> lines = image_.debug_info.lines(fresh.reached.blocks());
  for_each_tally(result, [&](Tally& tally) { tally.lines = lines; });
  result.notes.emplace_back("The line coverage is that of the counterexample.");
} catch (const Unprovable&) {
  // The loss was a real process's, in a game that the engine refuses.
  for_each_tally(result, [](Tally& tally) { tally.lines.clear(); });
}

}  // namespace kinghunt
