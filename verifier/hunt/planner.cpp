#include "verifier/hunt/planner.hpp"

#include <algorithm>
#include <array>

#include "strategy/rules.hpp"
#include "verifier/referee/defender.hpp"

namespace kinghunt {
namespace {

// Small rounds learn soon and large ones keep many threads busy, so they grow with the hunt.
constexpr std::uint64_t FIRST_ROUND = 16;
constexpr std::uint64_t LARGEST_ROUND = 96;

constexpr std::uint64_t TINY_PERIOD = 4;
constexpr int DRAWS_PER_START = 8;
constexpr std::size_t FRONTIER_GAMES = 4096;
constexpr int LONGEST_OPENING = 16;
// The interactor's defender lasts long without having learnt anything, which counts against a
// player so slow that few games are played. It is costly, so it plays only the first few.
constexpr int STUBBORN_GAMES = 3;

constexpr std::array TACTICS = {Tactic::EXPLORE, Tactic::EXPLORE, Tactic::RESIST, Tactic::RUN,
                                Tactic::RUN,     Tactic::WEAVE,   Tactic::FLEE,   Tactic::CHARGE,
                                Tactic::HARASS,  Tactic::HARASS,  Tactic::STRAY};
constexpr std::array START_KINDS = {StartKind::SMALL,   StartKind::CROWDED, StartKind::ALIGNED,
                                    StartKind::EXTREME, StartKind::EXTREME, StartKind::UNIFORM,
                                    StartKind::MIXED,   StartKind::MIXED};

}  // namespace

Planner::Planner(const StartSpace& starts, std::uint64_t seed, std::size_t table_slots)
    : starts_(starts), random_(seed), experience_{Novelty(table_slots), GameLengths(table_slots)} {}

std::vector<Trial> Planner::next_round() {
  std::vector<Trial> round(std::clamp(planned_ / 16, FIRST_ROUND, LARGEST_ROUND));
  std::ranges::generate(round, [this] { return next_trial(); });
  return round;
}

void Planner::learn(const Game& mated) {
  experience_.lengths.learn(mated);
  double novelty = 0;
  const std::vector<GameState> states = states_of(mated);
  for (const GameState& state : states) {
    novelty = std::max(novelty, experience_.novelty.visit(state));
  }
  frontier_.emplace(novelty, mated);
  if (frontier_.size() > FRONTIER_GAMES) frontier_.erase(frontier_.begin());

  Game& longest =
      longest_.at(static_cast<std::size_t>(into_octant(relative(mated.start).king).index));
  if (mated.moves.size() >= longest.moves.size()) longest = mated;

  const auto game = std::make_shared<const Game>(mated);
  for (const GameState& state : states) {
    const Arrival arrival{game, state.number - 1};
    Arrival& best = arrivals_.try_emplace(state.board.black, arrival).first->second;
    if (arrival.moves_left() >= best.moves_left()) best = {game, arrival.replies, best.returns};
  }
}

Trial Planner::next_trial() {
  ++planned_;
  // Most faults show on the smallest boards, where they are also easiest to read.
  if ((planned_ <= FIRST_ROUND || planned_ % TINY_PERIOD == 0) && !tiny_starts_.empty()) {
    const Board start = starts_.admit(tiny_starts_.back());
    tiny_starts_.pop_back();
    return open(start);
  }
  if (planned_ <= FIRST_ROUND + STUBBORN_GAMES)
    return {starts_.draw(StartKind::EXTREME, random_), defend_stubbornly};
  const int lot = random_.below(20);
  if (lot < 10) return fresh_start(random_.pick(START_KINDS));
  return lot < 12 ? branch() : lot < 14 ? roam() : prolong();
}

Trial Planner::fresh_start(StartKind kind) {
  GameState best;
  double best_novelty = -1;
  for (int draw = 0; draw < DRAWS_PER_START; ++draw) {
    const GameState start{starts_.draw(kind, random_)};
    const double novelty = experience_.novelty.of(start);
    if (novelty <= best_novelty) continue;
    best = start;
    best_novelty = novelty;
  }
  return open(best.board);
}

Trial Planner::open(const Board& start) {
  experience_.novelty.visit({start});
  const Tactic opening = random_.pick(TACTICS);
  const int opening_moves = random_.between(1, LONGEST_OPENING);
  return {start, defend({opening, opening_moves, random_.one_in(3) ? opening : Tactic::EXPLORE})};
}

// Replays a game up to the most novel reply that it did not take.
Trial Planner::branch() {
  constexpr int MOST_LOOKS = 3;
  for (int looks = 1; !frontier_.empty(); ++looks) {
    // Novelty only falls, so a game that still leads after a fresh look is the best.
    auto entry = frontier_.extract(std::prev(frontier_.end()));
    const Fork fork = best_fork(entry.mapped());
    if (fork.novelty == 0) continue;  // Black never had a choice.
    const bool leads = frontier_.empty() || fork.novelty >= 0.9 * frontier_.rbegin()->first;
    entry.key() = fork.novelty;
    const Game& game = frontier_.insert(std::move(entry))->second;
    if (!leads && looks < MOST_LOOKS) continue;

    experience_.novelty.visit(fork.state);
    std::vector<Square> script(game.replies.begin(), game.replies.begin() + fork.state.number - 1);
    script.back() = fork.state.last_reply;
    return {game.start, scripted(script, defend({Tactic::EXPLORE, 0, Tactic::EXPLORE}))};
  }
  return fresh_start(StartKind::UNIFORM);
}

// Climbs from the longest game so far towards the move limit. Some games change tactic on the
// way, to try the solution late in a game.
Trial Planner::prolong() {
  const auto shorter = [](const Game* a, const Game* b) {
    return a->moves.size() < b->moves.size();
  };
  const auto any = [this] { return &longest_.at(random_.seed() % longest_.size()); };
  const Game& longest = *std::max({any(), any(), any()}, shorter);
  const int lot = random_.below(8);
  const Board start = longest.moves.empty() || lot == 0 ? starts_.draw(StartKind::EXTREME, random_)
                      : lot < 4                         ? starts_.near(longest.start, random_)
                                                        : longest.start;
  const int moves = static_cast<int>(longest.moves.size());
  const int change = random_.between(moves / 2, moves);
  const Tactic ending = random_.one_in(4) ? random_.pick(TACTICS) : Tactic::RESIST;
  const Defender black = defend({Tactic::RESIST, change, ending});
  // Against a solution that counts, a position's value depends on the way to it.
  if (lot != 7 || longest.replies.empty()) return {start, black};
  return {start, scripted({longest.replies.begin(), longest.replies.begin() + change - 1}, black)};
}

// Goes back to a square that Black has seldom played on from, which is mostly at the edge of all
// that it has reached. A solution's arrays end somewhere beyond.
Trial Planner::roam() {
  if (arrivals_.empty()) return fresh_start(StartKind::EXTREME);
  const auto need = [](const auto& entry) {
    return std::pair(entry.second.returns, -distance(entry.first));
  };
  Arrival& arrival = std::ranges::min_element(arrivals_, {}, need)->second;
  ++arrival.returns;
  const Game& game = *arrival.game;
  const auto kept = std::max(0, arrival.replies - random_.below(4));
  const Tactic tactic = random_.pick(std::array{Tactic::STRAY, Tactic::RUN, Tactic::EXPLORE});
  return {game.start, scripted({game.replies.begin(), game.replies.begin() + kept},
                               defend({tactic, kept + random_.between(1, 24), Tactic::RESIST}))};
}

Defender Planner::defend(Tactics tactics) {
  return tactician(tactics, experience_, random_.seed());
}

Planner::Fork Planner::best_fork(const Game& game) const {
  Fork best;
  const std::vector<GameState> states = states_of(game);
  for (std::size_t ply = 0; ply < game.replies.size(); ++ply) {
    for (const Square step : replies(relative(after(states[ply].board, game.moves[ply])))) {
      if (step == game.replies[ply]) continue;
      const GameState state = states[ply].then(game.moves[ply], step);
      const double novelty = experience_.novelty.of(state);
      if (novelty > best.novelty) best = {novelty, state};
    }
  }
  return best;
}

}  // namespace kinghunt
