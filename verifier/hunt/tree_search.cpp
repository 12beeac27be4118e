#include "verifier/hunt/tree_search.hpp"

#include <array>
#include <cassert>
#include <utility>

#include "strategy/rules.hpp"
#include "verifier/hunt/game_state.hpp"

namespace kinghunt {
namespace {

// Solutions count their way through the opening, so its positions are told apart by move number.
constexpr int OPENING_MOVES = 3;
// Some trees are too large for the table, or do not merge at all.
constexpr std::uint64_t MOST_MOVES_PER_START = 2'000'000;
constexpr int STARTS_BEFORE_RESTART = 1000;
constexpr int FEWEST_REPLAYS = 4;
constexpr std::uint64_t MOVES_FOR_A_REPLAY = 10'000;
constexpr int SEARCHED_MOVES_PER_REPLAYED = 8;

constexpr std::array FAR_KINDS = {StartKind::EXTREME, StartKind::EXTREME, StartKind::EXTREME,
                                  StartKind::MIXED,   StartKind::MIXED,   StartKind::UNIFORM};

}  // namespace

// One hill climb over the starts. It can be paused at any move: what it has finished stays in the
// table, so searching its start again comes quickly to the same place.
class TreeSearch::Climber {
 public:
  Climber(TreeSearch& search, std::uint64_t seed) : search_(&search), random_(seed) {
    choose_start();
  }

  std::optional<Refereed> advance(GamePool::Worker& worker, std::uint64_t moves) {
    worker_ = &worker;
    white_ = &dynamic_cast<Rewindable&>(*worker.white);
    const std::uint64_t end = worker.count.moves + moves;
    // The hunt's whole games may have found a better start.
    const Game& longest = worker.count.longest;
    if (std::ssize(longest.moves) > longest_played_) {
      longest_played_ = static_cast<int>(longest.moves.size());
      consider(longest.start, longest_played_);
    }
    for (last_move_ = end; !is_paused(); last_move_ = end) {
      const std::uint64_t before = worker.count.moves;
      line_.clear();
      const int length = longest_game(start_);
      spent_on_start_ += worker.count.moves - before;
      if (length == LOST) return worker.play(start_, scripted(line_));
      if (length == PAUSED && spent_on_start_ < MOST_MOVES_PER_START) break;
      if (length != PAUSED) {
        ++search_->starts_searched_;
        const std::uint64_t searched = worker.count.moves;
        if (std::optional<Refereed> lost = replay_long_lines(length)) return lost;
        spent_on_start_ += worker.count.moves - searched;
        if (mode_ != LISTED) consider(start_, length);
      }
      choose_start();
    }
    return std::nullopt;
  }

 private:
  // The ways to choose a start, which get equal shares of the moves.
  enum Mode : std::size_t {
    FAR,
    // The other modes merge positions as seen from the black king, of which there are far fewer.
    // A fault in one place on the board needs the absolute ones.
    FAR_ABSOLUTE,
    // Every start, smallest first. This gets further than a proof whose games do not merge.
    LISTED,
    NEAR_BEST,
    // The best start with other rooks, which is cheap because its games soon meet known ones.
    OTHER_ROOKS,
    MODES
  };

  static constexpr int PAUSED = -1;
  static constexpr int LOST = -2;  // At the end of line_.

  [[nodiscard]] bool is_paused() const {
    return worker_->count.moves >= last_move_ || worker_->pause.requested();
  }

  void choose_start() {
    spent_.at(mode_) += std::exchange(spent_on_start_, 1);
    mode_ = static_cast<Mode>(std::ranges::min_element(spent_) - spent_.begin());
    if (++starts_since_longer_ > STARTS_BEFORE_RESTART) best_length_ = 0;
    const StartSpace& starts = search_->starts_;
    if (mode_ == LISTED) {
      --starts_since_longer_;
      start_ = search_->next_listed_start();
    } else if (mode_ < LISTED || best_length_ == 0) {
      const StartKind kind = random_.pick(FAR_KINDS);
      start_ = starts.draw(kind, random_);
      // Of two starts, the one with the kings further apart tends to have the longer game.
      if (mode_ != FAR_ABSOLUTE) {
        start_ = std::ranges::max(start_, starts.draw(kind, random_), {},
                                  [](const Board& b) { return distance(b.king, b.black); });
      }
    } else if (mode_ == NEAR_BEST) {
      start_ = starts.near(best_start_, random_);
    } else {
      const Board other = starts.draw(random_.pick(FAR_KINDS), random_);
      start_ = {best_start_.black, other.rook1, other.rook2, best_start_.king};
      start_ = is_legal_start(relative(start_)) ? starts.admit(start_) : best_start_;
    }
  }

  void consider(const Board& start, int length) {
    if (length > best_length_) starts_since_longer_ = 0;
    if (length >= best_length_) std::tie(best_start_, best_length_) = std::pair(start, length);
  }

  [[nodiscard]] std::uint64_t key(const Board& board, int number) const {
    const auto tag = static_cast<std::uint64_t>(std::min(number, OPENING_MOVES));
    if (mode_ == FAR_ABSOLUTE || mode_ == LISTED) return table_key(tag, board);
    // The climb only wants lengths, which an outline gives with far fewer moves.
    const bool is_exact = mode_ == FAR || number < OPENING_MOVES;
    return table_key(tag, is_exact ? relative(board) : outline(relative(board)));
  }

  // The most moves that White needs from the board at the end of line_. A cycle needs no check:
  // the search takes the same replies again, and so goes round until the move limit.
  int longest_game(const Board& board) {
    const int number = static_cast<int>(line_.size()) + 1;
    const std::uint64_t here = key(board, number);
    if (const int known = search_->find(here)) return known;
    if (is_paused()) return PAUSED;

    ++worker_->count.moves;
    const Answer answer = line_.empty() ? white_->begin(board) : white_->reply(line_.back());
    if (answer.failure || !is_safe(relative(board), answer.move)) return LOST;
    const Board moved = after(board, answer.move);
    const Steps steps = replies(relative(moved));
    if (!steps.empty() && number == worker_->max_moves) return LOST;
    int longest = 0;
    for (const Square step : steps) {
      line_.push_back(step);
      const int rest = longest_game(after_reply(moved, step));
      if (rest < 0) return rest;
      line_.pop_back();
      longest = std::max(longest, rest);
    }
    white_->take_back();
    search_->store(here, longest + 1);
    return longest + 1;
  }

  // The longest line, and if it is among the longest so far, lines that are nearly as long.
  std::optional<Refereed> replay_long_lines(int length) {
    const std::uint64_t share = spent_on_start_ / SEARCHED_MOVES_PER_REPLAYED;
    const int games = mode_ == LISTED || 4 * length < 3 * best_length_
                          ? 1
                          : FEWEST_REPLAYS + static_cast<int>(share) / length;
    // The stint may end at any point of a search, but the longest line must still be played.
    last_move_ = worker_->count.moves + share + MOVES_FOR_A_REPLAY;
    for (int game = 0; game < games && !is_paused(); ++game) {
      int rest = 0;
      Refereed played = worker_->play(start_, [&](const Game& so_far, const Board& now) {
        // A reply may be chosen though it is up to this many moves shorter than the best.
        const double slack = game == 0 ? 1 : random_.one_in(length / 2 + 1) ? 40 : 1.2;
        std::optional<Square> best;
        double best_merit = -1;
        line_ = so_far.replies;
        for (const Square step : replies(relative(now))) {
          line_.push_back(step);
          rest = longest_game(after_reply(now, step));  // The table may have lost it.
          if (rest < 0) return std::optional<Square>();
          line_.pop_back();
          const double merit = rest + slack * random_.fraction();
          if (merit > best_merit) std::tie(best, best_merit) = std::pair(step, merit);
        }
        return best;
      });
      if (rest == LOST) return worker_->play(start_, scripted(line_));
      if (played.failure) return played;
    }
    return std::nullopt;
  }

  TreeSearch* search_;
  Random random_;
  Board start_{};
  Mode mode_ = FAR;
  std::uint64_t spent_on_start_ = 0;
  std::array<std::uint64_t, MODES> spent_{};  // Moves, by mode.
  Board best_start_{};
  int best_length_ = 0;
  int starts_since_longer_ = 0;
  int longest_played_ = 0;

  // For one call of advance.
  GamePool::Worker* worker_ = nullptr;
  Rewindable* white_ = nullptr;
  std::uint64_t last_move_ = 0;
  std::vector<Square> line_;
};

TreeSearch::TreeSearch(const StartSpace& starts, std::uint64_t seed, std::size_t table_slots)
    : starts_(starts), seed_(seed), table_(table_slots) {}

TreeSearch::~TreeSearch() = default;

std::optional<Refereed> TreeSearch::advance(GamePool& pool, std::uint64_t moves) {
  while (std::ssize(climbers_) < pool.threads()) {
    climbers_.emplace_back(*this, table_key(seed_, climbers_.size()));
  }
  // Resuming costs a move for each level of the line, so a shorter stint might get nowhere.
  const std::uint64_t stint = std::max<std::uint64_t>(moves / climbers_.size(), 8 * MAX_MOVE_LIMIT);
  return pool.find_first(climbers_.size(), [&](GamePool::Worker& worker, std::size_t climber) {
    return climbers_[climber].advance(worker, stint);
  });
}

Board TreeSearch::next_listed_start() {
  for (;;) {
    std::uint64_t index = listed_++;
    int radius = 1;
    for (; radius < starts_.radius && index >= placings(radius); ++radius)
      index -= placings(radius);
    const Board start = placing(radius, index);
    if (radius_of(start) == radius && is_legal_start(relative(start))) return starts_.admit(start);
  }
}

int TreeSearch::find(std::uint64_t key) const {
  const std::uint64_t entry = table_[key & (table_.size() - 1)].load(std::memory_order_relaxed);
  return entry >> 8 == key >> 8 ? static_cast<int>(entry & UINT8_MAX) : 0;
}

void TreeSearch::store(std::uint64_t key, int moves) {
  assert(moves > 0);
  const auto low_byte = static_cast<std::uint64_t>(std::min(moves, UINT8_MAX));
  table_[key & (table_.size() - 1)].store(key >> 8 << 8 | low_byte, std::memory_order_relaxed);
}

}  // namespace kinghunt
