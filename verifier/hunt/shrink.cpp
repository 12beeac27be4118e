#include "verifier/hunt/shrink.hpp"

#include <algorithm>
#include <set>

#include "reports/notation.hpp"
#include "strategy/rules.hpp"
#include "verifier/hunt/tactics.hpp"
#include "verifier/referee/random_starts.hpp"

namespace kinghunt {
namespace {

constexpr std::size_t TRIES_PER_METHOD = 60;

// An idea is a game with only a start and replies.
using Ideas = std::vector<Game>;

auto size_of(const Game& game) { return std::pair(radius_of(game.start), game.replies.size()); }

// The game, or its ending, moved to the middle of a smaller board.
Ideas smaller_starts(const Game& game) {
  Ideas faithful;
  Ideas distorted;
  for (const Turn& turn : turns_of(game)) {
    const std::vector<Square> rest(game.replies.begin() + turn.number - 1, game.replies.end());
    for (int radius = 1; radius <= radius_of(game.start); ++radius) {
      const Board start = squeeze(turn.board, radius);
      if (relative(start) == relative(turn.board)) {
        std::erase_if(faithful, [&](const Game& longer) { return longer.start == start; });
        faithful.push_back({start, {}, {}, rest});
        break;
      }
      const bool keeps_kings = relative(start).king == relative(turn.board).king;
      const bool is_new = std::ranges::find(distorted, start, &Game::start) == distorted.end();
      if (is_new && (keeps_kings || turn.number == 1)) distorted.push_back({start, {}, {}, rest});
    }
  }
  std::ranges::stable_sort(faithful, {}, size_of);
  std::ranges::stable_sort(distorted, {}, size_of);
  faithful.insert(faithful.end(), distorted.begin(), distorted.end());
  return faithful;
}

// The game with a run of replies left out, the longest runs first.
Ideas shorter_lines(const Game& game) {
  Ideas ideas;
  const auto length = std::ssize(game.replies);
  for (auto cut = length; cut > 0; cut = cut == 3 ? 2 : cut / 2) {
    for (std::ptrdiff_t from = 0; from + cut <= length; from += (cut + 1) / 2) {
      Game& idea = ideas.emplace_back(Game{game.start, {}, {}, game.replies});
      idea.replies.erase(idea.replies.begin() + from, idea.replies.begin() + from + cut);
    }
  }
  return ideas;
}

class Shrinker {
 public:
  Shrinker(Refereed lost, Tables& tables, Deadline deadline)
      : best_(std::move(lost)), tables_(tables), deadline_(deadline) {}

  // Takes the first idea that works and asks for new ones, until none works.
  void apply(Ideas (*method)(const Game&)) {
    const auto is_better = [this](const Refereed& game) {
      return game.failure == best_.failure && size_of(game.game) < size_of(best_.game);
    };
    for (std::size_t tries = TRIES_PER_METHOD;;) {
      Ideas ideas = method(best_.game);
      std::erase_if(ideas, [this](const Game& idea) { return !is_worth_trying(idea); });
      ideas.resize(std::min(ideas.size(), tries));
      std::vector<Trial> trials;
      for (const Game& idea : ideas) trials.push_back({idea.start, follow(idea)});

      const std::vector<Refereed> games = tables_.play(trials, is_better, deadline_);
      if (games.empty() || !is_better(games.back())) return;
      for (std::size_t i = 0; i < games.size(); ++i) tried_.insert(judge_input(ideas[i]));
      tries -= games.size();
      best_ = games.back();
    }
  }

  [[nodiscard]] const Refereed& best() const { return best_; }

 private:
  [[nodiscard]] bool is_worth_trying(const Game& idea) const {
    // A game that is too long cannot be shortened.
    const bool smaller = best_.failure == Failure::TOO_LONG
                             ? radius_of(idea.start) < radius_of(best_.game.start)
                             : size_of(idea) < size_of(best_.game);
    return smaller && is_legal_start(relative(idea.start)) && !tried_.contains(judge_input(idea));
  }

  // Where the replies run out or no longer fit, Black makes for the positions of the lost game.
  [[nodiscard]] Defender follow(const Game& idea) const {
    return scripted(idea.replies, homing(best_.game));
  }

  Refereed best_;
  Tables& tables_;
  Deadline deadline_;
  std::set<std::string> tried_;
};

}  // namespace

Refereed shrink(Refereed lost, Tables& tables, Deadline deadline) {
  Shrinker shrinker(std::move(lost), tables, deadline);
  shrinker.apply(smaller_starts);
  shrinker.apply(shorter_lines);
  return shrinker.best();
}

}  // namespace kinghunt
