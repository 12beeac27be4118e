// The heart of the proof: the outcome of one move against every defence, by memoised depth-first
// search. docs/soundness.md has the argument.
#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <mutex>
#include <vector>

#include "verifier/search/coverage.hpp"
#include "verifier/search/questioner.hpp"
#include "verifier/search/runaway.hpp"
#include "verifier/search/scout.hpp"
#include "verifier/system/hot_loop.hpp"

namespace kinghunt {

// Held while a loop is recorded, so that no thread builds on a part of it.
inline std::mutex loop_mutex;

template <SearchablePlayer P>
class Explorer {
 public:
  using Turn = P::Worker::Turn;
  using Key = P::Worker::Key;
  using Replies = std::array<Turn, MAX_REPLIES>;

  Explorer(P& player, int max_moves, const StopToken& stop = {})
      : questioner(player, stop),
        max_moves_(max_moves),
        path_(horizon() + 1),
        replies_(horizon() + 1) {}

  // The outcome of a turn that the questioner has played, as if it were move 1.
  [[gnu::always_inline]] Outcome judge(const Turn& turn) {
    const Outcome outcome = judge_from_top(turn);
    losing_ = outcome.lost();
    if (outcome == Outcome::too_long()) runaway_tries_ = RUNAWAY_TRIES;
    return outcome;
  }

  // Makes the judging of these turns quicker.
  void look_ahead(std::span<const Turn> turns) {
    if constexpr (P::SCOUTED) scout_.look_ahead(losing_ ? turns.first(0) : turns);
  }

  [[nodiscard]] int max_moves() const { return max_moves_; }

  Questioner<P> questioner;
  Coverage coverage;  // Of the answers from won states. Whoever stores a state counts them.

 private:
  // The depth at which a line that neither ends nor repeats is cut off: 3M, for a move limit of M.
  //
  // A stored outcome must be the one that a search from that very state would give, whichever
  // thread found it and at whatever depth. That is "won in n", or else the ending of the first
  // losing line: the line on which Black always takes its first reply that is not won.
  //
  // Say the path s[0], s[1], ..., s[3M] is cut off. Every reply that was passed over on the way is
  // won, or the search would have stopped there. Then:
  //
  //   depth > 2M        Fewer than M moves were seen from here, so the state may even be won.
  //   M <= depth <= 2M  The game lasts M more moves, so the state is lost. But its first losing
  //                     line may leave the path at a deeper state that is really won, and end in
  //                     another way.
  //   depth < M         The next M states of the path have depths below 2M, so all are lost. The
  //                     first losing line therefore follows the path for M moves: "too long".
  //
  // So only states of depth < M are stored. The others stay unknown until they are met again.
  [[nodiscard]] std::size_t horizon() const { return 3 * static_cast<std::size_t>(max_moves_); }

  // Games that begin near one another have mostly met by this depth.
  static constexpr std::size_t RUNAWAY_DEPTH = 16;
  // After a game that was too long, this many may fail to be one before the explorer stops trying.
  static constexpr int RUNAWAY_TRIES = 64;

  // Unwinds a path whose keys have turned out wrong, so that nothing is stored under them.
  struct Refined {};
  static constexpr bool REFINES = RefiningWorker<typename P::Worker>;

  [[gnu::always_inline]] Outcome judge_from_top(const Turn& turn) {
    if constexpr (REFINES) {
      questioner.worker.has_refined();
      for (const Turn* current = &turn;; current = &replayed_) {
        try {
          return judge(*current, 0);
        } catch (const Refined&) {
          replayed_ = turn;
          questioner.worker.play_again(replayed_);
        }
      }
    }
    return judge(turn, 0);
  }

  [[gnu::always_inline]] Outcome judge(const Turn& turn, std::size_t depth) {
    if (!has_legal_move(turn)) [[unlikely]]
      return forfeit(turn.decision);
    Outcome outcome = questioner.worker.find(turn.key);
    if (!outcome.known()) [[unlikely]]
      outcome = explore(turn, depth);
    return outcome.chosen_by(turn.decision.rule);
  }

  KINGHUNT_HOT_LOOP Outcome explore(const Turn& turn, std::size_t depth) {
    assert(depth <= horizon());
    const Key key = turn.key;
    std::span<Turn> turns;
    if constexpr (P::SCOUTED) turns = scout_.replies_from(key);
    std::size_t answered = turns.size();
    if (turns.empty()) {
      const Position position = after(turn.position, turn.decision.move);
      const Steps steps = replies(position);
      switch (status(position, steps)) {
        case Status::MATE: return settle(key, Outcome::mate_in(1));
        case Status::STALEMATE: return settle(key, Outcome::loss(Failure::STALEMATE));
        case Status::ROOK_HANGS: return settle(key, Outcome::loss(Failure::ROOK_CAPTURED));
        case Status::PLAYING: break;
      }
      turns = ask(turn, position, steps, replies_[depth].data());
    }
    const Key* const path = path_.data();
    if (const Key* earlier = std::find(path, path + depth, key); earlier != path + depth)
      return close_loop(static_cast<std::size_t>(earlier - path), depth);
    cut_off_ = depth == horizon();
    if (cut_off_) return Outcome::too_long();
    if constexpr (KeylessWorker<typename P::Worker>) {
      // After 2M such moves, the first M lead to lost states. So they are the first losing line.
      if (runaway_tries_ > 0 && depth % RUNAWAY_DEPTH == RUNAWAY_DEPTH - 1) {
        if (runs_away(questioner, turn, 2 * max_moves_, runaway_))
          return settle(key, Outcome::too_long());
        --runaway_tries_;
      }
    }
    path_[depth] = key;

    int longest = 0;
    for (std::size_t i = 0; i < turns.size(); ++i) {
      if (i == answered) {
        answered += questioner.play(turns.subspan(i, losing_ ? 1 : turns.size() - i));
        if constexpr (REFINES) {
          if (questioner.worker.has_refined()) throw Refined{};
        }
      }
      const Outcome next = judge(turns[i], depth + 1);
      if (next.lost()) [[unlikely]]
        return lose(key, next, depth);
      assert(next.won());  // A state that was merely seen must never count as won.
      longest = std::max(longest, next.moves());
    }
    const Outcome outcome = Outcome::mate_in(longest).delayed(1, max_moves_);
    if (!questioner.worker.store(key, outcome).known()) {
      for (const Turn& answer : turns) coverage.count(answer.position, answer.decision);
    }
    return outcome;
  }

  Outcome settle(Key key, Outcome outcome) {
    const Outcome earlier = questioner.worker.store(key, outcome);
    return earlier.known() ? earlier : outcome;
  }

  // Black can go round the path from `first` for ever.
  Outcome close_loop(std::size_t first, std::size_t end) {
    const Outcome outcome =
        Outcome::loss(Failure::ENDLESS).delayed(static_cast<int>(end - first), max_moves_);
    const std::lock_guard lock(loop_mutex);
    for (std::size_t depth = first; depth < end; ++depth)
      questioner.worker.store(path_[depth], outcome);
    return outcome;
  }

  // Records the loss of a state, one of whose replies has the outcome `next`.
  Outcome lose(Key key, Outcome next, std::size_t depth) {
    if (cut_off_ && depth >= static_cast<std::size_t>(max_moves_)) return next;  // See horizon().
    cut_off_ = false;
    if (next.is(Failure::ENDLESS)) const std::lock_guard wait_for_whole_loop(loop_mutex);
    return settle(key, next.delayed(1, max_moves_));
  }

  int max_moves_;
  Scout<P> scout_{questioner};
  std::vector<Key> path_;
  std::vector<Replies> replies_;
  std::vector<Turn> runaway_;
  Turn replayed_{};
  bool cut_off_ = false;  // The search is unwinding from the horizon.
  // Losses come in runs, and each makes the other replies needless: so nothing is asked ahead.
  bool losing_ = false;
  int runaway_tries_ = 0;
};

}  // namespace kinghunt
