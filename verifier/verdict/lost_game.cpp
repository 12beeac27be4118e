#include "verifier/verdict/lost_game.hpp"

#include "verifier/referee/random_starts.hpp"

namespace kinghunt {

void refute_by(const Counterexample& lost, std::string origin, Result& result) {
  if (radius_of(lost.game.start) <= result.proved_radius) {
    result.notes.emplace_back(
        "The search had found this start to be won, so it did not model the player, and all of its "
        "figures are withdrawn.");
    result.tally = {};
    result.proved_radius = 0;
    result.audited = false;
  }
  result.verdict = Verdict::REFUTED;
  result.reason.clear();
  result.tally.failures = {{.starts = 1, .example = lost}};
  result.run.notes.push_back(std::move(origin));
  result.run.next_steps.clear();
}

}  // namespace kinghunt
