// The exhaustive search from end to end: sweep the starts, replay the games worth showing, and
// give the verdict.
#pragma once

#include "verifier/search/sweep.hpp"
#include "verifier/search/trace.hpp"

namespace kinghunt {

// Plays a line against the real player. Throws Contradiction unless it ends as `outcome` says.
Refereed confirm(Contestant& white, const Board& start, const Line& line, Outcome outcome,
                 int max_moves);

// Of a shell that was cut short by a failure, only the first failure is the same in every run.
void keep_first_failure(SweptShell& shell, int radius);

template <SearchablePlayer P, StartSet Starts>
class Proof {
 public:
  Proof(P& player, const Starts& starts, const Settings& settings)
      : player_(player), starts_(starts), settings_(settings) {}

  // Fills in a result from open_result. After a proof the memo is left whole. Throws Contradiction
  // if a replay disagrees with the search, and the player's Unprovable unless a game was lost.
  void run(Result& result, Bookmark* bookmark = nullptr) {
    Swept swept = Sweep(player_, starts_, settings_, result.player.rules.size(), bookmark).run();
    result.run.moves_played = swept.moves_played;
    if (result.reason.empty()) result.reason = swept.stop_reason;
    if (!swept.stop_reason.empty()) stop_.request("the sweep gave up");
    if (!settings_.counts_all) keep_first_failure(swept.shells.back(), settings_.radius);

    // A shell whose games cannot be replayed is dropped, but the shells before it stand.
    std::vector<Shell> shells;
    try {
      for (const SweptShell& shell : swept.shells)
        shells.push_back(illustrate(shell, result.player.rules));
      if (late_) explain_lateness(*late_, shells);
    } catch (const Stopped& stopped) {
      result.reason = stopped.what();
    } catch (const std::bad_alloc&) {
      result.reason = "the machine ran out of memory";
    }
    conclude(result, std::move(shells));
    if (swept.unprovable && result.verdict != Verdict::REFUTED)
      std::rethrow_exception(swept.unprovable);
  }

 private:
  Refereed replay(const Witness& start) {
    if (!tracer_) tracer_.emplace(player_, settings_.max_moves, stop_.token());
    return confirm(player_.contestant(), starts_.board(start.position, start.black),
                   tracer_->trace(start), start.outcome, settings_.max_moves);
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
    const std::string cause = fmt::format(
        "No mate by move {}: {}.", settings_.max_moves,
        Tracer(player_, MAX_MOVE_LIMIT, stop_.token()).sequel(start, late.game.replies));
    for (Shell& shell : shells) {
      for (FailureGroup& group : shell.tally.failures) {
        if (group.example.kind == Failure::TOO_LONG) group.example.cause = cause;
      }
    }
  }

  P& player_;
  const Starts& starts_;
  const Settings& settings_;
  StopSource stop_{settings_.stop};
  std::optional<Tracer<P>> tracer_;
  std::map<int, FailureGroup> examples_;  // By cause, from the first shell that has it.
  std::optional<Witness> late_;
};

}  // namespace kinghunt
