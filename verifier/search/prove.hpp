// The exhaustive search from end to end: sweep the starts, replay the games worth showing, and
// give the verdict.
#pragma once

#include "verifier/search/sweep.hpp"
#include "verifier/search/trace.hpp"

namespace kinghunt {

// A result that states the claim and has no verdict yet.
Result open_result(Player player, const Settings& settings);

// The result as incomplete, with nothing left of what was found.
Result abandoned(Result result, std::string reason);

// Plays a line against the real player. Throws Stopped unless it ends as `outcome` says.
Refereed confirm(Contestant& white, const Board& start, const Line& line, Outcome outcome,
                 int max_moves);

// Of a shell that was cut short by a failure, only the first failure is the same in every run.
void keep_first_failure(SweptShell& shell, int radius);

template <SearchablePlayer P, StartSet Starts>
class Proof {
 public:
  Proof(P& player, const Starts& starts, const Settings& settings)
      : player_(player), starts_(starts), settings_(settings) {}

  // Fills in a result from open_result. After a proof the memo is left whole.
  void run(Result& result) {
    Swept swept = Sweep(player_, starts_, settings_, result.player.rules.size()).run();
    result.run.moves_played = swept.moves_played;
    if (result.reason.empty()) result.reason = swept.stop_reason;
    if (!settings_.counts_all) keep_first_failure(swept.shells.back(), settings_.radius);

    std::vector<Shell> shells;
    try {
      for (const SweptShell& shell : swept.shells)
        shells.push_back(illustrate(shell, result.player.rules));
      if (late_) explain_lateness(*late_, shells);
    } catch (const Stopped& disagreement) {
      // The search did not model this player, so nothing that it found can be trusted.
      result.reason = disagreement.what();
      shells.clear();
    }
    conclude(result, std::move(shells));
  }

 private:
  Refereed replay(const Witness& start) {
    if (!tracer_) tracer_.emplace(player_, settings_.max_moves);
    const auto play = [&, line = tracer_->trace(start)] {
      return confirm(player_.contestant(), starts_.board(start.position, start.black), line,
                     start.outcome, settings_.max_moves);
    };
    // A stop that comes during the game breaks it off, and must not cost what has been found.
    const bool was_stopped = stop_reason() != nullptr;
    try {
      return play();
    } catch (const Stopped&) {
      if (was_stopped || stop_reason() == nullptr) throw;
      return play();
    }
  }

  Shell illustrate(const SweptShell& swept, const std::vector<Rule>& rules) {
    const Ledger& ledger = swept.ledger;
    Shell shell{swept.finished, ledger.tally(Starts::ORIENTED)};
    shell.tally.add(swept.coverage);
    if (ledger.longest.outcome.known()) {
      shell.tally.longest = {ledger.longest.rank, replay(ledger.longest).game};
    }
    for (const auto& [cause, losses] : ledger.losses) {
      const Witness& start = losses.first;
      if (!examples_.contains(cause)) {
        const Refereed game = replay(start);
        const auto rule = static_cast<std::size_t>(start.outcome.rule());
        examples_[cause] = {rule == 0 ? "" : rules.at(rule - 1).name,
                            0,
                            start.rank,
                            {start.outcome.kind(), game.cause, game.game}};
        if (start.outcome == Outcome::too_long()) late_ = start;
      }
      Tally group;
      group.failures = {examples_[cause]};
      group.failures[0].starts = losses.starts;
      shell.tally.add(group);
    }
    return shell;
  }

  // Outcomes hold for one move limit only, so looking further starts with an empty memo.
  void explain_lateness(const Witness& start, std::vector<Shell>& shells) {
    tracer_.reset();
    player_.forget();
    const Counterexample& late = examples_.at(start.outcome.cause()).example;
    const std::string cause =
        fmt::format("No mate by move {}: {}.", settings_.max_moves,
                    Tracer(player_, MAX_MOVE_LIMIT).sequel(start, late.game.replies));
    for (Shell& shell : shells) {
      for (FailureGroup& group : shell.tally.failures) {
        if (group.example.kind == Failure::TOO_LONG) group.example.cause = cause;
      }
    }
  }

  P& player_;
  const Starts& starts_;
  const Settings& settings_;
  std::optional<Tracer<P>> tracer_;
  std::map<int, FailureGroup> examples_;  // By cause, from the first shell that has it.
  std::optional<Witness> late_;
};

}  // namespace kinghunt
