#include "verifier/hunt/planner.hpp"

#include <algorithm>
#include <array>

#include "strategy/rules.hpp"
#include "verifier/hunt/tactics.hpp"

namespace kinghunt {
namespace {

// Small rounds learn soon and large ones keep many threads busy, so they grow with the hunt.
constexpr std::uint64_t FIRST_ROUND = 16;
constexpr std::uint64_t LARGEST_ROUND = 512;

constexpr std::uint64_t TINY_PERIOD = 4;
constexpr int DRAWS_PER_START = 12;
constexpr std::size_t FRONTIER_GAMES = 4096;

constexpr std::array TACTICS = {Tactic::EXPLORE, Tactic::EXPLORE, Tactic::RESIST, Tactic::RUN,
                                Tactic::RUN,     Tactic::WEAVE,   Tactic::FLEE,   Tactic::CHARGE,
                                Tactic::HARASS,  Tactic::HARASS,  Tactic::STRAY};
constexpr std::array START_KINDS = {StartKind::SMALL,   StartKind::SMALL,   StartKind::CROWDED,
                                    StartKind::CROWDED, StartKind::ALIGNED, StartKind::ALIGNED,
                                    StartKind::EXTREME, StartKind::EXTREME, StartKind::UNIFORM,
                                    StartKind::UNIFORM};

}  // namespace

std::vector<Trial> Planner::next_round() {
  std::vector<Trial> round(std::clamp(planned_ / 16, FIRST_ROUND, LARGEST_ROUND));
  std::ranges::generate(round, [this] { return next_trial(); });
  return round;
}

void Planner::learn(const Game& game) {
  ++games_;
  atlas_.record(game);
  if (game.moves.size() >= longest_.moves.size()) longest_ = game;
  frontier_.emplace(best_fork(game).promise, game);
  if (frontier_.size() > FRONTIER_GAMES) frontier_.erase(frontier_.begin());
}

Trial Planner::next_trial() {
  // Most faults show on the smallest boards, where they are also easiest to read.
  if ((++planned_ <= FIRST_ROUND || planned_ % TINY_PERIOD == 0) && !tiny_starts_.empty()) {
    const Board start = tiny_starts_.back();
    tiny_starts_.pop_back();
    return open(start);
  }
  const int lot = dice_.below(10);
  if (lot < 7) return fresh_start(dice_.pick(START_KINDS));
  return lot < 9 ? branch() : prolong();
}

Trial Planner::fresh_start(StartKind kind) {
  std::array<Turn, DRAWS_PER_START> draws;
  for (Turn& draw : draws) draw.board = draw_start(kind, radius_, dice_);
  const Turn start =
      std::ranges::max(draws, {}, [this](const Turn& turn) { return atlas_.novelty(turn); });
  return open(start.board);
}

Trial Planner::open(const Board& start) {
  atlas_.visit({start});
  const Tactic opening = dice_.pick(TACTICS);
  const Tactic ending = dice_.one_in(3) ? opening : Tactic::EXPLORE;
  return {start, tactician(opening, ending, atlas_, dice_.seed())};
}

// Replays a game up to the most promising reply that it did not take.
Trial Planner::branch() {
  while (!frontier_.empty()) {
    // Promise only falls, so a game that still leads after a fresh look is the best.
    auto entry = frontier_.extract(std::prev(frontier_.end()));
    const Game game = entry.mapped();
    const Fork fork = best_fork(game);
    if (fork.promise == 0) continue;  // Black never had a choice.
    const bool leads = frontier_.empty() || fork.promise >= 0.9 * frontier_.rbegin()->first;
    entry.key() = fork.promise;
    frontier_.insert(std::move(entry));
    if (!leads) continue;

    atlas_.visit(fork.turn);
    std::vector<Square> script(game.replies.begin(), game.replies.begin() + fork.turn.number - 1);
    script.back() = fork.turn.last_reply;
    return {game.start,
            scripted(script, tactician(Tactic::EXPLORE, Tactic::EXPLORE, atlas_, dice_.seed())),
            game};
  }
  return fresh_start(StartKind::UNIFORM);
}

// Climbs from the longest game so far towards the move limit.
Trial Planner::prolong() {
  if (longest_.replies.empty()) return fresh_start(StartKind::EXTREME);
  const Defender black = tactician(Tactic::RESIST, Tactic::RESIST, atlas_, dice_.seed());
  if (dice_.one_in(2)) return {nudge(longest_.start, radius_, dice_), black};
  std::vector<Square> script = longest_.replies;
  script.resize(dice_.seed() % script.size());
  return {longest_.start, scripted(script, black), longest_};
}

Planner::Fork Planner::best_fork(const Game& game) const {
  Fork best;
  const std::vector<Turn> turns = turns_of(game);
  for (std::size_t ply = 0; ply < game.replies.size(); ++ply) {
    for (const Square step : replies(relative(after(turns[ply].board, game.moves[ply])))) {
      if (step == game.replies[ply]) continue;
      const Turn turn = turns[ply].then(game.moves[ply], step);
      const double promise = atlas_.novelty(turn);
      if (promise > best.promise) best = {promise, turn};
    }
  }
  return best;
}

}  // namespace kinghunt
