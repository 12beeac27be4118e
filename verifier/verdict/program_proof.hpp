// A built program with all that its proof needs: the engine, the real process and the checks.
#pragma once

#include "verifier/hunt/start_space.hpp"
#include "verifier/search/one_start.hpp"
#include "verifier/verdict/program_checks.hpp"

namespace kinghunt {

class ProgramProof {
 public:
  // Plays a few games from `starts`, and begins the checks. `source_name` is the file whose lines
  // count. Throws Unprovable.
  ProgramProof(const SearchableBuild& build, const std::string& source_name,
               const StartSpace& starts, const Settings& run_settings);

  // Fills in a result from open_result. `turn` is `settings`, perhaps with an earlier stop.
  template <StartSet Starts>
  void search(const Starts& starts, const Settings& turn, Result& result,
              Bookmark* bookmark = nullptr) {
    const Result opened = result;
    // A loop is told from a long game by its keys. If they changed meanwhile, look again.
    for (;; result = opened, player.forget()) {
      const std::uint64_t revision = player.liveness.revision();
      const auto keys_changed = [&] {
        return player.liveness.revision() != revision && !turn.stop.requested();
      };
      try {
        search_once(player, starts, turn, result, bookmark);
        if (!keys_changed() || !has_unfinished_game(result)) return;
      } catch (const Contradiction&) {
        if (!keys_changed()) throw;
      }
      if (bookmark != nullptr) bookmark->shells.clear();
    }
  }

  // Searches again with noise in all the bytes that were taken for dead. Throws Contradiction
  // unless that gives the same proof.
  template <StartSet Starts>
  void audit(const Starts& starts, Result& result) {
    player.forget();
    ProgramPlayer noisy(image_, *real_, settings, {.noisy = true});
    Result again = result;
    search_once(noisy, starts, settings, again);
    settings.stop.throw_if_requested();
    if (again.verdict != result.verdict || again.tally.mate_lengths != result.tally.mate_lengths)
      throw Contradiction("the audit found that bytes which the search took for dead do matter");
    result.audited = true;
  }

  // Nothing that was proved counts until this has run. It completes the checks, and adds the line
  // coverage and the notes. Throws Unprovable.
  void finish(Result& result);

  // Checks all that has been searched. Throws Unprovable or Stopped.
  void check() { checks_->finish(); }
  // The same, unless that would mean waiting for a compiler.
  bool check_if_ready() { return checks_->is_ready() && (check(), true); }

  // Whether the first games showed a loss, slow moves, or games that stay apart.
  [[nodiscard]] bool looks_hard() const { return looks_hard_; }

 private:
  template <StartSet Starts>
  static void search_once(ProgramPlayer& program, const Starts& starts, const Settings& turn,
                          Result& result, Bookmark* bookmark = nullptr) {
    if (turn.start) return prove_one_start(program, *turn.start, turn, result);
    Proof(program, starts, turn).run(result, bookmark);
  }

  static bool has_unfinished_game(const Result& result);
  void warm_up(const StartSpace& starts);
  void describe_losses(Result& result);

  ProgramImage image_;
  std::unique_ptr<Contestant> real_;

 public:
  ProgramPlayer player;
  Settings settings;  // The run's. The memory limit and a failed check stop them too.

 private:
  StopSource stop_;
  bool looks_hard_ = true;
  std::string divergence_;
  std::optional<ProgramChecks> checks_;
};

}  // namespace kinghunt
