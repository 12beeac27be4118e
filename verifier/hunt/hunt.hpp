// Looks for a lost game, by any means. A hunt can refute but never prove, so its searches may guess
// freely, and may run the player in a quicker way than a judge would. Every loss is then played
// again against the player as a judge runs it. docs/hunt.md describes the searches.
#pragma once

#include <string>

#include "verifier/hunt/openings.hpp"
#include "verifier/hunt/planner.hpp"
#include "verifier/hunt/tree_search.hpp"

namespace kinghunt {

class Hunt {
 public:
  // What follows when a quicker runner throws Unprovable, or plays otherwise than the judge's.
  enum class OnMismatch {
    TAKE_NEXT_RUNNER,
    THROW  // Unprovable or Contradiction, for a runner that a proof relies on too.
  };

  // The runners come quickest first, and the last is the player as a judge runs it.
  Hunt(std::vector<Runner> runners, OnMismatch on_mismatch, StartSpace starts, Settings settings);

  // Goes on from where it was, until it has a lost game, the time is over or the run is stopped.
  // Confirming and shrinking a loss may take longer. No contestant but the last runner's outlives
  // the call.
  std::optional<Refereed> run(std::optional<double> seconds);

  // For a player whose moves cost more than its start-up: leaves the hunt to the last runner.
  void expect_slow_moves();

  // Whether the judge's runner has lost a game that a quicker one did not lose in that way.
  [[nodiscard]] bool found_mismatch() const { return found_mismatch_; }

  // Why the hunt cannot go on; empty if it can.
  [[nodiscard]] const std::string& stopped() const { return stopped_; }

  // Adds what was played and noticed to the run and the notes of a result.
  void describe(Result& result) const;

 private:
  std::optional<Refereed> search(const StopToken& pause);
  std::optional<Refereed> play_round(GamePool& pool);
  std::optional<Refereed> follow_up(const std::vector<Refereed>& games, GamePool& pool);
  std::optional<Refereed> confirm(const Refereed& lost, bool by_judges_runner);
  std::optional<Refereed> cross_check(const Refereed& played);
  Refereed replay(const Refereed& played);
  Refereed simplify(const Refereed& found, const Refereed& confirmed);
  void note_nondeterminism(const std::string& example);
  void give_up_runner(const std::string& why);
  void show_progress(const GameCount& latest);
  [[nodiscard]] bool is_judges_runner() const { return runner_ + 1 == runners_.size(); }
  [[nodiscard]] std::string coverage(const GameCount& count) const;

  std::vector<Runner> runners_;
  std::size_t runner_ = 0;
  OnMismatch on_mismatch_;
  StartSpace starts_;
  Settings settings_;
  std::unique_ptr<Contestant> judged_;

  Planner planner_;
  std::vector<Trial> next_round_;
  OpeningSweep openings_;
  std::optional<TreeSearch> trees_;
  std::uint64_t rounds_ = 0;
  GameCount count_;

  std::string stopped_;
  bool found_mismatch_ = false;
  std::string nondeterminism_;
  std::string unrepeated_;
  std::vector<std::string> remarks_;
  std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
  std::chrono::steady_clock::duration next_progress_ = std::chrono::seconds(5);
};

}  // namespace kinghunt
