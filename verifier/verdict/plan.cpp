#include "verifier/verdict/plan.hpp"

#include <fmt/format.h>

#include <cassert>
#include <cmath>
#include <iostream>

#include "reports/input_error.hpp"
#include "verifier/hunt/hunt.hpp"
#include "verifier/players/process/process.hpp"
#include "verifier/verdict/attempt.hpp"
#include "verifier/verdict/lost_game.hpp"
#include "verifier/verdict/next_steps.hpp"

namespace kinghunt {
namespace {

using TimePoint = std::chrono::steady_clock::time_point;

// In seconds. The turns shrink in proportion under a shorter time limit.
constexpr double DEFAULT_RUN = 57;
constexpr double FIRST_PROOF_TURN = 2.5;
constexpr double FIRST_HUNT_TURN = 12;
constexpr double SECOND_PROOF_TURN = 8;
constexpr double SHORTEST_HUNT_TURN = 2;
// A run with no time limit goes on for a proof that needs up to this much more.
constexpr double SHORT_PROOF = 80;
// Early estimates run high, because later starts mostly lead to states that are known.
constexpr double PESSIMISM = 4;
// What a turn does after the bookmark's last move is done again in the next.
constexpr double BOOKMARKS_PER_TURN = 10;
// A program that makes fewer moves a second than this runs faster as a process.
constexpr double FEW_MOVES = 10'000;

constexpr const char* DEFAULT_END = "a run with no --time-limit ends after about a minute";
constexpr const char* LIMIT_REACHED = "the time limit was reached";

double seconds_since(TimePoint then) {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - then).count();
}

// The time that is left of the limit or of the default. A little is kept back from a limit, so
// that a late find can be confirmed.
double seconds_left(const Settings& settings, TimePoint began) {
  const double limit = settings.time_limit.value_or(DEFAULT_RUN);
  return std::max(limit - std::min(0.5, limit / 20) - seconds_since(began), 0.0);
}

StartSpace starts_of(const Settings& settings) {
  if (!settings.start) return {settings.radius};
  return {settings.radius, [start = *settings.start](const Board&) { return start; }};
}

Counterexample example_of(const Refereed& lost) {
  assert(lost.failure);
  return {*lost.failure, lost.cause, lost.game};
}

// One run of a player that can be proved.
class SharedRun {
 public:
  SharedRun(Result opened, const Plan::Prove& prove, const std::vector<Runner>& runners,
            const Settings& settings, TimePoint began)
      : opened_(std::move(opened)),
        prove_(prove),
        runners_(runners),
        settings_(settings),
        began_(began) {}

  Result run() {
    take_turns();
    if (hunt_ && hunt_->found_mismatch()) {
      if (!lost_) throw Contradiction("the program plays differently as a process");
      result_ = opened_;  // The proof's figures are not those of the real program.
    }
    result_.run.moves_played = proof_moves_;
    if (result_.verdict == Verdict::INCOMPLETE) {
      if (std::isfinite(rest_of_proof_))
        result_.run.proof_seconds = proof_seconds_ + rest_of_proof_;
      if (ran_out_of_time_ && !settings_.stop.requested())
        result_.reason = settings_.time_limit ? LIMIT_REACHED : DEFAULT_END;
      if (ran_out_of_time_ && settings_.stop.requested()) result_.reason = settings_.stop.reason();
    }
    if (lost_) refute_by(example_of(*lost_), "A hunt found this game ahead of the proof.", result_);
    if (hunt_ && result_.verdict != Verdict::PROVED) hunt_->describe(result_);
    return result_;
  }

 private:
  // Each turn returns whether the run goes on.
  void take_turns() {
    const double scale = settings_.time_limit ? std::min(left() / DEFAULT_RUN, 1.0) : 1;
    if (!prove_for(FIRST_PROOF_TURN * scale)) return;
    if (!may_finish() && !hunt_for(FIRST_HUNT_TURN * scale)) return;
    if (!prove_for(SECOND_PROOF_TURN * scale)) return;
    if (settings_.time_limit ? may_finish() : rest_of_proof_ <= SHORT_PROOF) {
      const double hunt = std::min({rest_of_proof_ / 8, left() / 4, DEFAULT_RUN});
      if (hunt >= SHORTEST_HUNT_TURN * scale && !hunt_for(hunt)) return;
      const bool has_own_end = settings_.time_limit || settings_.is_unlimited;
      prove_for(has_own_end ? std::nullopt : std::optional(std::max(left(), 2 * rest_of_proof_)));
      return;
    }
    // Beyond the default length, the time goes half to each.
    const double beyond = std::max(settings_.time_limit.value_or(0) - DEFAULT_RUN, 0.0);
    const bool proves_again = settings_.is_unlimited || beyond > DEFAULT_RUN;
    if (hunt_for(left() - (proves_again ? beyond / 2 : 0)) && proves_again) prove_for(std::nullopt);
  }

  bool prove_for(std::optional<double> seconds) {
    Settings turn = settings_;
    turn.stop = StopSource(settings_.stop, seconds).token();
    bookmark_.period = seconds ? std::optional(*seconds / BOOKMARKS_PER_TURN) : std::nullopt;
    const std::uint64_t won_before = result_.tally.won();
    const TimePoint began = std::chrono::steady_clock::now();
    Result found = opened_;
    try {
      prove_(turn, found, &bookmark_);
    } catch (const Stopped& stopped) {
      found = opened_;
      found.reason = stopped.what();
      conclude(found, {});
    }
    const double took = seconds_since(began);
    proof_seconds_ += took;
    proof_moves_ += found.run.moves_played;
    ran_out_of_time_ = found.verdict == Verdict::INCOMPLETE && turn.stop.requested();
    // A turn can end before it has come as far as the last one did.
    if (!ran_out_of_time_ || found.tally.won() >= won_before) result_ = std::move(found);
    if (ran_out_of_time_) estimate_rest(result_.tally.won() - won_before, took);
    return ran_out_of_time_ && !settings_.stop.requested();
  }

  bool hunt_for(double seconds) {
    if (!hunt_) {
      std::cerr << fmt::format("the proof will take a while, so a hunt with seed {} takes turns\n",
                               settings_.seed);
      hunt_.emplace(runners_, Hunt::OnMismatch::THROW, starts_of(settings_), settings_);
    }
    if (static_cast<double>(proof_moves_) < FEW_MOVES * proof_seconds_) hunt_->expect_slow_moves();
    lost_ = hunt_->run(seconds);
    return !lost_ && !settings_.stop.requested();
  }

  [[nodiscard]] double left() const { return seconds_left(settings_, began_); }

  // A proof gains speed, so its last turn tells more than the mean, unless that turn was held up.
  void estimate_rest(std::uint64_t won_in_turn, double turn_seconds) {
    const std::uint64_t won = result_.tally.won();
    if (won == 0) return;
    const double rate = std::max(static_cast<double>(won_in_turn) / turn_seconds,
                                 static_cast<double>(won) / proof_seconds_);
    rest_of_proof_ = static_cast<double>(result_.total_starts - won) / rate;
  }

  [[nodiscard]] bool may_finish() const { return rest_of_proof_ <= PESSIMISM * left(); }

  const Result opened_;
  const Plan::Prove& prove_;
  const std::vector<Runner>& runners_;
  const Settings& settings_;
  TimePoint began_;

  Result result_ = opened_;  // Of the proof's best turn.
  Bookmark bookmark_;
  double proof_seconds_ = 0;
  double rest_of_proof_ = HUGE_VAL;  // Estimated, in seconds.
  std::uint64_t proof_moves_ = 0;
  bool ran_out_of_time_ = false;
  std::optional<Hunt> hunt_;
  std::optional<Refereed> lost_;
};

void check_hunt_options(Result& result, const Settings& settings) {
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

Runner process_runner(const Command& command, const StopToken& stop) {
  return {[command, stop] { return process_contestant(command, stop); }};
}

Result Plan::prove_and_hunt(const Prove& prove, const std::vector<Runner>& runners,
                            const Settings& settings) const {
  Result result = open_result(player_, settings);
  if (settings.counts_all || settings.shard) {
    prove(settings, result, nullptr);
    return result;
  }
  result = SharedRun(result, prove, runners, settings, began_).run();
  if (result.verdict == Verdict::INCOMPLETE)
    result.run.next_steps = steps_after_proof(result, settings);
  return result;
}

Result Plan::refuted_by(const Refereed& lost, const Settings& settings,
                        const std::string& why_unprovable) const {
  Result result = open_result(player_, settings);
  std::vector<Shell> shells(1);
  shells[0].tally.failures = {{.starts = 1, .example = example_of(lost)}};
  conclude(result, std::move(shells));
  if (settings.counts_all) result.reason = why_unprovable + ", so starts were not counted";
  return result;
}

Result Plan::hunt(const std::vector<Runner>& runners, const Settings& settings,
                  const std::string& why_unprovable) const {
  Result result = open_result(player_, settings);
  check_hunt_options(result, settings);
  // A proof that fails late must still leave the hunt some time.
  const double seconds =
      std::max(seconds_left(settings, began_), settings.time_limit ? 0 : FIRST_HUNT_TURN);
  std::cerr << fmt::format("hunting for a lost game for up to {:.0f} s, with seed {}\n", seconds,
                           settings.seed);
  Hunt hunt(runners, Hunt::OnMismatch::TAKE_NEXT_RUNNER, starts_of(settings), settings);
  const std::optional<Refereed> lost = hunt.run(seconds);
  if (lost) {
    std::vector<std::string> notes = std::move(result.notes);
    result = refuted_by(*lost, settings, why_unprovable);
    result.notes = std::move(notes);
  } else {
    result.reason = why_unprovable + ", and a hunt found no lost game";
    if (!hunt.stopped().empty()) result.reason += "; " + hunt.stopped();
    conclude(result, {});
    result.run.next_steps = steps_after_hunt(result, settings);
  }
  hunt.describe(result);
  return result;
}

}  // namespace kinghunt
