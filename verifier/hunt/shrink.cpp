#include "verifier/hunt/shrink.hpp"

#include <algorithm>
#include <set>

#include "reports/notation.hpp"
#include "strategy/rules.hpp"
#include "verifier/hunt/tactics.hpp"

namespace kinghunt {
namespace {

// An idea is a game with only a start and replies.
using Ideas = std::vector<Game>;

auto size_of(const Game& game) {
  int spread = 0;
  for (const Piece piece : {ROOK1, ROOK2, KING}) {
    const Square offset = relative(game.start)[piece];
    spread += magnitude(offset.x) + magnitude(offset.y);
  }
  return std::tuple(radius_of(game.start), game.replies.size(), spread);
}

// The game, or its ending, moved to the middle of a smaller board.
Ideas smaller_starts(const Game& game) {
  Ideas faithful;
  Ideas distorted;
  for (const GameState& state : states_of(game)) {
    const std::vector<Square> rest(game.replies.begin() + state.number - 1, game.replies.end());
    for (int radius = 1; radius <= radius_of(game.start); ++radius) {
      const Board start = squeeze(state.board, radius);
      if (relative(start) == relative(state.board)) {
        std::erase_if(faithful, [&](const Game& longer) { return longer.start == start; });
        faithful.push_back({start, {}, {}, rest});
        break;
      }
      const bool keeps_kings = relative(start).king == relative(state.board).king;
      const bool is_new = !std::ranges::contains(distorted, start, &Game::start);
      if (is_new && (keeps_kings || state.number == 1)) distorted.push_back({start, {}, {}, rest});
    }
  }
  std::ranges::stable_sort(faithful, {}, size_of);
  std::ranges::stable_sort(distorted, {}, size_of);
  faithful.append_range(distorted);
  return faithful;
}

// The game with one white piece nearer to the black king along a rank or a file, the nearest first.
Ideas closer_pieces(const Game& game) {
  Ideas ideas;
  for (const auto piece : {&Board::rook1, &Board::rook2, &Board::king}) {
    for (const auto axis : {&Square::x, &Square::y}) {
      const int offset = game.start.*piece.*axis - game.start.black.*axis;
      for (int nearer = 0; nearer != offset; nearer += sign(offset)) {
        Game& idea = ideas.emplace_back(Game{game.start, {}, {}, game.replies});
        idea.start.*piece.*axis = game.start.black.*axis + nearer;
      }
    }
  }
  std::ranges::stable_sort(ideas, {}, size_of);
  return ideas;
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
  Shrinker(Refereed lost, const StartSpace& starts, GamePool& pool)
      : best_(std::move(lost)), starts_(starts), pool_(pool) {}

  // Takes the first idea that works and asks for new ones, until none works.
  void apply(Ideas (*method)(const Game&), std::size_t tries) {
    for (;;) {
      Ideas ideas = method(best_.game);
      std::erase_if(ideas, [this](const Game& idea) { return !is_worth_trying(idea); });
      ideas.resize(std::min(ideas.size(), tries));
      const std::optional<GamePool::Found> better =
          pool_.find_first(ideas.size(), [&](GamePool::Worker& worker, std::size_t i) {
            const Refereed game = worker.play(ideas[i].start, follow(ideas[i]));
            const bool is_better =
                game.failure == best_.failure && size_of(game.game) < size_of(best_.game);
            return is_better ? std::optional(game) : std::nullopt;
          });
      if (!better) return;
      for (std::size_t i = 0; i <= better->job; ++i) tried_.insert(judge_input(ideas[i]));
      tries -= better->job + 1;
      best_ = *better;
    }
  }

  [[nodiscard]] const Refereed& best() const { return best_; }

 private:
  [[nodiscard]] bool is_worth_trying(const Game& idea) const {
    // A game that is too long cannot be shortened.
    const bool smaller = best_.failure == Failure::TOO_LONG
                             ? radius_of(idea.start) < radius_of(best_.game.start)
                             : size_of(idea) < size_of(best_.game);
    return smaller && is_legal_start(relative(idea.start)) &&
           starts_.admit(idea.start) == idea.start && !tried_.contains(judge_input(idea));
  }

  // Where the replies run out or no longer fit, Black makes for the positions of the lost game.
  [[nodiscard]] Defender follow(const Game& idea) const {
    return scripted(idea.replies, homing(best_.game));
  }

  Refereed best_;
  const StartSpace& starts_;
  GamePool& pool_;
  std::set<std::string> tried_;
};

}  // namespace

Refereed shrink(Refereed lost, const StartSpace& starts, GamePool& pool, std::size_t tries) {
  Shrinker shrinker(std::move(lost), starts, pool);
  for (const auto method : {smaller_starts, closer_pieces, smaller_starts, shorter_lines})
    shrinker.apply(method, tries);
  return shrinker.best();
}

}  // namespace kinghunt
