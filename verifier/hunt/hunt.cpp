#include "verifier/hunt/hunt.hpp"

#include <fmt/format.h>

#include <bit>
#include <future>
#include <iostream>
#include <utility>

#include "reports/notation.hpp"
#include "reports/text.hpp"
#include "verifier/hunt/shrink.hpp"

namespace kinghunt {
namespace {

// Without a time limit, a late find may make the run longer by this much.
constexpr double SHRINKING_SECONDS = 10;
constexpr std::size_t SHRINKING_TRIES = 60;
constexpr std::size_t QUICK_SHRINKING_TRIES = 1000;
constexpr int REPLAYS = 3;
constexpr int SLOW_OPENINGS_PER_GAME = 4;
// A move of the tree search costs about a tenth of one in a planned game.
constexpr std::uint64_t TREE_MOVES_PER_GAME_MOVE = 12;
constexpr std::uint64_t ROUNDS_PER_CROSS_CHECK = 64;

// Each table gets a small share of the memory limit, and no more than it can use.
std::size_t table_slots(const Settings& settings, std::size_t slot_bytes) {
  return std::bit_floor(std::min<std::size_t>(settings.memory_limit / 32 / slot_bytes, 1 << 23));
}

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

}  // namespace

Hunt::Hunt(std::vector<Runner> runners, OnMismatch on_mismatch, StartSpace starts,
           Settings settings)
    : runners_(std::move(runners)),
      on_mismatch_(on_mismatch),
      starts_(std::move(starts)),
      settings_(std::move(settings)),
      judged_(runners_.at(runners_.size() - 1).make()),
      planner_(starts_, settings_.seed, table_slots(settings_, 1)),
      openings_(starts_, settings_.seed) {}

std::optional<Refereed> Hunt::run(std::optional<double> seconds) {
  const StopSource pause(settings_.stop, seconds);
  while (!pause.token().requested() && stopped_.empty()) {
    std::optional<Refereed> found;
    try {
      found = search(pause.token());
      if (!found) continue;
      const std::optional<Refereed> confirmed = confirm(*found, is_judges_runner());
      if (!confirmed) continue;
      Refereed lost = simplify(*found, *confirmed);
      if (lost.failure == Failure::TOO_LONG) lost.cause += describe_cycle(lost.game);
      return lost;
    } catch (const Unprovable& unprovable) {
      if (is_judges_runner() || on_mismatch_ == OnMismatch::THROW) throw;
      give_up_runner(unprovable.what());
    } catch (const Stopped& stopped) {
      stopped_ = stopped.what();
      if (!found) break;
      remarks_.push_back("The run stopped before this loss could be replayed: " + found->cause);
      // Whatever stopped the run may have killed the solution.
      if (is_judges_runner() && found->failure != Failure::CRASH) return found;
    }
  }
  if (stopped_.empty() && settings_.stop.requested()) stopped_ = settings_.stop.reason();
  return std::nullopt;
}

// Plays rounds with one runner, until a game is lost, the runner is given up, or the pause.
std::optional<Refereed> Hunt::search(const StopToken& pause) {
  const std::size_t runner = runner_;
  GamePool pool(runners_[runner], settings_, pause);
  std::optional<Refereed> lost;
  try {
    while (!lost && runner_ == runner && !pause.requested()) {
      lost = play_round(pool);
      show_progress(pool.count());
    }
  } catch (...) {
    count_.add(pool.count());
    throw;
  }
  count_.add(pool.count());
  return lost;
}

// The searches get their shares by counts, not by the clock, so a seed always gives the same games.
std::optional<Refereed> Hunt::play_round(GamePool& pool) {
  if (next_round_.empty()) next_round_ = planner_.next_round();
  const std::vector<Trial> trials = std::exchange(next_round_, {});
  std::vector<Refereed> games(trials.size());
  std::optional<Refereed> lost =
      pool.find_first(trials.size(), [&](GamePool::Worker& worker, std::size_t i) {
        games[i] = worker.play(trials[i].start, trials[i].black);
        return games[i].failure ? std::optional(games[i]) : std::nullopt;
      });
  if (lost) return lost;

  // The next round is planned while the other searches play.
  const auto policy = pool.threads() > 1 ? std::launch::async : std::launch::deferred;
  std::future<std::vector<Trial>> planning = std::async(policy, [&] {
    for (const Refereed& game : games) {
      if (game.mate) planner_.learn(game.game);
    }
    return planner_.next_round();
  });
  lost = follow_up(games, pool);
  next_round_ = planning.get();
  return lost;
}

// What goes with a round of whole games: now and then a cross-check, and the other searches.
std::optional<Refereed> Hunt::follow_up(const std::vector<Refereed>& games, GamePool& pool) {
  const Runner& runner = runners_[runner_];
  ++rounds_;
  const bool checks = std::has_single_bit(rounds_) || rounds_ % ROUNDS_PER_CROSS_CHECK == 0;
  std::optional<Refereed> lost =
      checks && games.back().mate ? cross_check(games.back()) : std::nullopt;
  if (lost || &runner != &runners_[runner_]) return lost;

  lost = openings_.advance(pool, games.size() * static_cast<std::size_t>(runner.openings_per_game));
  if (lost || !runner.is_rewindable) return lost;

  std::uint64_t moves = 0;
  for (const Refereed& game : games) moves += game.game.moves.size();
  if (!trees_) trees_.emplace(starts_, settings_.seed, table_slots(settings_, 8));
  return trees_->advance(pool, moves * TREE_MOVES_PER_GAME_MOVE);
}

Refereed Hunt::replay(const Refereed& played) {
  const Game& game = played.game;
  return referee(*judged_, game.start,
                 scripted(game.replies, played.failure ? homing(game) : Defender()),
                 settings_.max_moves);
}

// The loss as the judge's runner shows it, if it stands.
std::optional<Refereed> Hunt::confirm(const Refereed& lost, bool by_judges_runner) {
  for (int attempt = 0; attempt < REPLAYS; ++attempt) {
    const Refereed again = replay(lost);
    if (by_judges_runner) note_nondeterminism(disagreement(lost.game, again.game));
    if (again.failure && again.failure == lost.failure) return by_judges_runner ? lost : again;
    if (again.failure && !by_judges_runner) {
      found_mismatch_ = true;
      return confirm(again, true);
    }
  }
  if (!by_judges_runner) {
    const std::optional<Refereed> other = cross_check(lost);
    return other ? confirm(*other, true) : std::nullopt;
  }
  if (unrepeated_.empty()) {
    unrepeated_ = fmt::format("A game from {} was lost once but not on replay: {}",
                              to_text(lost.game.start), lost.cause);
  }
  note_nondeterminism("a loss did not repeat");
  return shows_on_the_board(lost) ? std::optional(lost) : std::nullopt;
}

// Plays a game again with the judge's runner, and gives that game if it is lost. A difference is
// the quicker runner's fault, unless the solution also differs from itself.
std::optional<Refereed> Hunt::cross_check(const Refereed& played) {
  Refereed again = replay(played);
  if (again.failure) {
    found_mismatch_ = found_mismatch_ || !is_judges_runner();
    return again;
  }
  std::string difference = disagreement(played.game, again.game);
  if (difference.empty() && !played.failure) return std::nullopt;
  if (is_judges_runner()) {
    note_nondeterminism(difference);
    return std::nullopt;
  }
  if (difference.empty())
    difference = fmt::format("a loss from {} did not repeat", to_text(played.game.start));
  if (on_mismatch_ == OnMismatch::THROW)
    throw Contradiction("the program plays differently as a process: " + difference);
  note_nondeterminism(disagreement(again.game, replay(played).game));
  if (nondeterminism_.empty()) give_up_runner(difference);
  return std::nullopt;
}

Refereed Hunt::simplify(const Refereed& found, const Refereed& confirmed) {
  // Each hang costs seconds, and a game that does not repeat gives nothing to hold on to.
  if (confirmed.failure == Failure::HANG || !nondeterminism_.empty()) return confirmed;
  const StopSource pause(settings_.stop,
                         settings_.time_limit ? std::nullopt : std::optional(SHRINKING_SECONDS));
  Refereed simplest = confirmed;
  try {
    GamePool pool(runners_[runner_], settings_, pause.token());
    const Refereed small =
        shrink(found, starts_, pool, is_judges_runner() ? SHRINKING_TRIES : QUICK_SHRINKING_TRIES);
    if (judge_input(small.game) != judge_input(found.game)) {
      const Refereed again = replay(small);
      if (again.failure == confirmed.failure) simplest = again;
    }
  } catch (const Inconclusive&) {
    pause.request("the game cannot be played");
  }
  if (pause.token().requested())
    remarks_.emplace_back("There was no time to finish simplifying the lost game.");
  return simplest;
}

void Hunt::expect_slow_moves() {
  runner_ = runners_.size() - 1;
  runners_.back().openings_per_game = SLOW_OPENINGS_PER_GAME;
}

void Hunt::note_nondeterminism(const std::string& example) {
  if (nondeterminism_.empty()) nondeterminism_ = example;
}

void Hunt::give_up_runner(const std::string& why) {
  ++runner_;
  remarks_.push_back(fmt::format(
      "A quick way to run the solution did not suit it, so the hunt took a slower one: {}.", why));
}

std::string Hunt::coverage(const GameCount& count) const {
  std::string text = fmt::format("{} of up to {}", counted(count.whole_games, "whole game"),
                                 counted(count.longest.moves.size(), "move"));
  if (openings_.played() != 0)
    text += fmt::format(", and {}", counted(openings_.played(), "opening"));
  if (trees_ && trees_->starts_searched() != 0)
    text += fmt::format(", and searched {} in depth", counted(trees_->starts_searched(), "start"));
  return text;
}

void Hunt::show_progress(const GameCount& latest) {
  const auto elapsed = std::chrono::steady_clock::now() - began_;
  if (elapsed < next_progress_) return;
  GameCount count = count_;
  count.add(latest);
  std::cerr << fmt::format("no loss after {} s: played {}\n", elapsed / std::chrono::seconds(1),
                           coverage(count));
  next_progress_ = 2 * elapsed;
}

void Hunt::describe(Result& result) const {
  Run& run = result.run;
  run.moves_played += count_.moves;
  if (std::ssize(count_.longest.moves) > longest_seen(result)) run.longest_game = count_.longest;
  run.longest_seen = longest_seen(result);
  run.notes.push_back(
      fmt::format("The hunt, with seed {}, played {}.", settings_.seed, coverage(count_)));
  run.notes.append_range(remarks_);
  if (!nondeterminism_.empty()) {
    result.notes.push_back(fmt::format(
        "The solution is nondeterministic, so its games may not repeat: {}.", nondeterminism_));
  }
  if (!unrepeated_.empty()) result.notes.push_back(unrepeated_);
}

}  // namespace kinghunt
