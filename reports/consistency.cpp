#include "reports/consistency.hpp"

#include <algorithm>

#include "reports/input_error.hpp"

namespace kinghunt {
namespace {

void require(bool holds, const std::string& otherwise) {
  if (!holds) throw InputError("it contradicts itself: " + otherwise);
}

void check_tally(const Tally& tally, const Result& result) {
  require(tally.longest_mate() <= result.max_moves, "a mate is longer than the move limit");
  require(tally.rule_uses.size() <= result.player.rules.size(), "it counts rules that it lacks");
  require(std::ranges::is_sorted(tally.failures, {}, &FailureGroup::rank),
          "its failures are out of order");
}

void check_shells(const Result& result) {
  require(std::ssize(result.shells) <= (result.shard ? result.radius : 0),
          "it has too many shells");
  if (!result.shard) return;
  Tally sum;
  for (const Shell& shell : result.shells) {
    check_tally(shell.tally, result);
    sum.add(shell.tally);
  }
  require(sum.mate_lengths == result.tally.mate_lengths && sum.lost() == result.tally.lost(),
          "its shells do not add up to its totals");
}

}  // namespace

void check_consistency(const Result& result) {
  const Tally& tally = result.tally;
  check_tally(tally, result);
  check_shells(result);
  require(result.proved_radius <= result.radius, "it proves more than its radius");
  require(tally.won() + tally.lost() <= result.total_starts, "it counts more starts than exist");
  require((result.verdict == Verdict::REFUTED) == !tally.failures.empty(),
          "its verdict does not match its counterexample");
  if (result.start) {
    require(result.total_starts == 1 && result.proved_radius == 0 && !result.shard,
            "it is about one start, but claims more");
    const Counterexample* lost = tally.counterexample();
    require((lost == nullptr || lost->game.start == *result.start) &&
                (!tally.longest || tally.longest->game.start == *result.start),
            "it holds a game from another start");
  }
  if (result.verdict == Verdict::PROVED) {
    require(!result.player.certified || !result.player.submission_sha256.empty(),
            "it certifies a submission, but does not say which");
    require(!result.shard && result.reason.empty() &&
                (result.start || result.proved_radius == result.radius) &&
                tally.won() == result.total_starts,
            "it says proved, but not every start is won");
  }
  if (result.verdict == Verdict::SHARD_HOLDS) {
    require(result.shard && result.reason.empty() && std::ssize(result.shells) == result.radius &&
                std::ranges::all_of(result.shells, &Shell::finished),
            "it says shard-holds, but is not a finished shard");
  }
}

}  // namespace kinghunt
