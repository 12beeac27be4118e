#include "verifier/hunt/hunt.hpp"

#include <fmt/format.h>

#include <iostream>

#include "reports/notation.hpp"
#include "reports/text.hpp"
#include "verifier/hunt/planner.hpp"
#include "verifier/hunt/shrink.hpp"
#include "verifier/hunt/tactics.hpp"

namespace kinghunt {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

constexpr auto FIRST_PROGRESS = 5s;
// Without a time limit, a late find may run over the default budget by this much.
constexpr auto SHRINKING_TIME = 10s;
constexpr int REPLAYS = 3;
// A game holds six descriptors, and a process may usually have 1024.
constexpr int MOST_TABLES = 128;

bool is_lost(const Refereed& game) { return game.failure.has_value(); }

// Moves that break the rules speak for themselves. A crash or a silence may be the machine's doing.
bool shows_on_the_board(const Refereed& lost) {
  return lost.game.moves.size() > lost.game.replies.size();
}

// How White answered the same input in two ways; empty if it did not.
std::string disagreement(const Game& first, const Game& second) {
  for (std::size_t ply = 0; ply < std::min(first.moves.size(), second.moves.size()); ++ply) {
    if (ply > 0 && first.replies[ply - 1] != second.replies[ply - 1]) break;
    if (first.moves[ply] == second.moves[ply]) continue;
    return fmt::format("from {}, with the same replies, move {} was once {} and once {}",
                       to_text(first.start), ply + 1, to_text(first.moves[ply]),
                       to_text(second.moves[ply]));
  }
  return "";
}

// Memory is unseen, so a cycle explains a game that is too long but does not prove it endless.
std::string describe_cycle(const Game& game) {
  const std::vector<Square>& replies = game.replies;
  for (std::size_t period = 1; 4 * period <= replies.size(); ++period) {
    std::size_t from = replies.size() - period;
    while (from > 0 && replies[from - 1] == replies[from - 1 + period]) --from;
    if (2 * from > replies.size()) continue;
    return fmt::format(" From move {} on, Black repeats {}.", from + 1,
                       period == 1 ? "the step " + to_text(replies.back())
                                   : fmt::format("the same {} steps", period));
  }
  return "";
}

class Hunt {
 public:
  Hunt(const MakeContestant& make, const Settings& settings)
      : settings_(settings),
        tables_(make, std::min(settings.threads, MOST_TABLES), settings.max_moves, settings.stop),
        planner_(settings.radius, settings.seed) {}

  std::optional<Refereed> run(std::optional<Trial> lead) {
    const double seconds = settings_.time_limit.value_or(DEFAULT_HUNT_SECONDS);
    std::cerr << fmt::format("hunting for a lost game for up to {:g} s, with seed {}\n", seconds,
                             settings_.seed);
    const Deadline deadline = began_ + std::chrono::duration_cast<Clock::duration>(
                                           std::chrono::duration<double>(seconds));
    while (Clock::now() < deadline && tables_.stopped().empty()) {
      const std::optional<Refereed> lost =
          play_round(lead ? std::vector{*lead} : planner_.next_round(), deadline);
      lead.reset();
      if (lost && stands(*lost)) {
        return simplest(*lost, settings_.time_limit
                                   ? deadline
                                   : std::max(deadline, Clock::now() + SHRINKING_TIME));
      }
      show_progress();
    }
    return std::nullopt;
  }

  void describe(Hunted& hunted) const {
    hunted.stopped = tables_.stopped();
    hunted.moves_played = tables_.moves_played();
    hunted.run_notes.push_back(
        fmt::format("The hunt, with seed {}, played {}.", settings_.seed, coverage()));
    hunted.run_notes.insert(hunted.run_notes.end(), remarks_.begin(), remarks_.end());
    if (!nondeterminism_.empty()) {
      hunted.notes.push_back(fmt::format(
          "The solution is nondeterministic, so its games may not repeat: {}.", nondeterminism_));
    }
    if (!unrepeated_.empty()) hunted.notes.push_back(unrepeated_);
  }

 private:
  std::optional<Refereed> play_round(const std::vector<Trial>& trials, Deadline deadline) {
    const std::vector<Refereed> games = tables_.play(trials, is_lost, deadline);
    for (std::size_t i = 0; i < games.size(); ++i) {
      if (!was_played(games[i])) continue;
      notice(disagreement(trials[i].precedent, games[i].game));
      planner_.learn(games[i].game);
    }
    return !games.empty() && is_lost(games.back()) ? std::optional(games.back()) : std::nullopt;
  }

  // Whether the game is lost the same way when it is played again, alone. Nothing if the run stops.
  std::optional<bool> repeats(const Refereed& lost) {
    for (int attempt = 0; attempt < REPLAYS; ++attempt) {
      const std::optional<Refereed> again =
          tables_.play_alone({lost.game.start, scripted(lost.game.replies, homing(lost.game))});
      if (!again) return std::nullopt;
      notice(disagreement(lost.game, again->game));
      if (again->failure == lost.failure) return true;
    }
    if (unrepeated_.empty()) {
      unrepeated_ = fmt::format("A game from {} was lost once but not on replay: {}",
                                to_text(lost.game.start), lost.cause);
    }
    notice("a loss did not repeat");
    return false;
  }

  bool stands(const Refereed& lost) {
    const std::optional<bool> repeated = repeats(lost);
    if (repeated) return *repeated || shows_on_the_board(lost);
    remarks_.push_back("The run stopped before this loss could be replayed: " + lost.cause);
    return lost.failure != Failure::CRASH;  // Whatever stopped the run may have killed it.
  }

  Refereed simplest(const Refereed& lost, Deadline deadline) {
    // Each hang costs seconds, and a game that does not repeat gives nothing to hold on to.
    if (lost.failure == Failure::HANG || !nondeterminism_.empty()) return lost;
    const Refereed small = shrink(lost, tables_, deadline);
    if (Clock::now() >= deadline || !tables_.stopped().empty()) {
      remarks_.emplace_back("There was no time to finish simplifying the lost game.");
    }
    const bool same = judge_input(small.game) == judge_input(lost.game);
    return same || repeats(small).value_or(false) ? small : lost;
  }

  void notice(const std::string& nondeterminism) {
    if (nondeterminism_.empty()) nondeterminism_ = nondeterminism;
  }

  [[nodiscard]] std::string coverage() const {
    const Atlas& seen = planner_.atlas();
    return fmt::format("{} of up to {}, from {} and through {}", counted(planner_.games(), "game"),
                       counted(planner_.longest_game(), "move"), counted(seen.starts(), "start"),
                       counted(seen.positions(), "position"));
  }

  void show_progress() {
    const Clock::duration elapsed = Clock::now() - began_;
    if (elapsed < next_progress_) return;
    std::cerr << fmt::format("no loss after {} s: {}\n", elapsed / 1s, coverage());
    next_progress_ = 2 * elapsed;
  }

  const Settings& settings_;
  Tables tables_;
  Planner planner_;
  Clock::time_point began_ = Clock::now();
  Clock::duration next_progress_ = FIRST_PROGRESS;
  std::string nondeterminism_;
  std::string unrepeated_;
  std::vector<std::string> remarks_;
};

}  // namespace

Hunted hunt(const MakeContestant& make, const Settings& settings,
            const std::optional<Trial>& lead) {
  Hunt search(make, settings);
  Hunted hunted{search.run(lead)};
  search.describe(hunted);
  if (hunted.lost && hunted.lost->failure == Failure::TOO_LONG)
    hunted.lost->cause += describe_cycle(hunted.lost->game);
  return hunted;
}

}  // namespace kinghunt
