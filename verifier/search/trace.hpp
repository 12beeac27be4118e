// Turns an outcome back into the line of play that leads to it.
#pragma once

#include <fmt/format.h>

#include "verifier/search/explorer.hpp"
#include "verifier/search/ledger.hpp"

namespace kinghunt {

struct Line {
  std::vector<Move> moves;
  std::vector<Square> replies;
  std::size_t loop_start = 0;  // The move whose state the last move repeats, or 0.
};

// Whether Black prefers `a` to `b` on the way to `goal`, among replies that come in order.
// The first losing reply is what the memo recorded. A quicker way to the same fault reads better.
constexpr bool serves_better(Outcome a, Outcome b, Outcome goal) {
  if (!b.lost()) return a.lost() || a.moves() > b.moves();
  return a.lost() && a.cause() == goal.cause() && a.moves() < b.moves();
}

template <SearchablePlayer P>
class Tracer {
 public:
  // A line is always traced to its end. After `stop` it is no longer shortened or looked beyond.
  Tracer(P& player, int max_moves, StopToken stop = {})
      : explorer_(player, max_moves), stop_(std::move(stop)) {}

  // Past this many moves of the player, Stopped is thrown.
  void limit_moves(std::uint64_t budget) { questioner_.move_budget = budget; }

  // The longest game from a won start, or a losing line from a lost one.
  Line trace(const Witness& start) {
    const bool shortens = start.outcome.ends_in_bad_move();
    Line line;
    std::vector<typename Explorer<P>::Key> states;
    for (Turn turn = open(start); has_move(turn.decision);) {
      const Move move = turn.decision.move;
      line.moves.push_back(move);
      if (!has_legal_move(turn)) break;
      const Position position = after(turn.position, move);
      if (status(position) != Status::PLAYING) break;

      states.push_back(turn.key);
      const auto first = std::find(states.begin(), states.end(), states.back());
      if (first + 1 != states.end())
        line.loop_start = static_cast<std::size_t>(first - states.begin()) + 1;
      if (line.loop_start != 0 || std::ssize(line.moves) == explorer_.max_moves()) break;

      turn = best_reply(turn, position, start.outcome, shortens && !stop_.requested());
      line.replies.push_back(turn.input);
    }
    return line;
  }

  // What becomes of a game that outlasts the move limit, if this tracer's own limit shows it.
  std::string sequel(const Witness& start, const std::vector<Square>& steps) {
    limit_moves(SEQUEL_BUDGET);
    questioner_.stop = stop_;
    try {
      Turn turn = open(start);
      for (const Square step : steps) {
        Turn next{};
        next.position = after_reply(after(turn.position, turn.decision.move), step);
        next.input = step;
        next.previous = &turn;
        questioner_.play({&next, 1});
        turn = next;
      }
      const Outcome outcome = explorer_.judge(turn);
      const std::size_t last = steps.size() + static_cast<std::size_t>(outcome.moves());
      if (outcome.won()) return fmt::format("the mate comes late, at move {}", last);
      if (outcome.meets_hidden_state()) return "the game runs on beyond what was searched";
      if (outcome.kind() == Failure::ENDLESS)
        return "Black can go on to make the game loop for ever";
      if (outcome.kind() != Failure::TOO_LONG) {
        return fmt::format("play on fails as well, at move {} ({})", last, name_of(outcome.kind()));
      }
      return fmt::format("the game runs on past move {}, as far as it was searched",
                         steps.size() + static_cast<std::size_t>(explorer_.max_moves()));
    } catch (const Inconclusive&) {
      return "the game runs on beyond what was searched";
    }
  }

 private:
  using Turn = Explorer<P>::Turn;
  static constexpr std::uint64_t SEQUEL_BUDGET = 2'000'000;

  Turn open(const Witness& start) {
    Turn turn{};
    turn.position = start.position;
    turn.input = start.black;
    questioner_.play({&turn, 1});
    return turn;
  }

  Turn best_reply(const Turn& turn, const Position& position, Outcome goal, bool shortens) {
    typename Explorer<P>::Replies storage{};
    Turn best{};
    Outcome best_outcome;
    for (Turn& next : ask(turn, position, replies(position), storage.data())) {
      questioner_.play({&next, 1});
      const Outcome outcome = explorer_.judge(next);
      if (serves_better(outcome, best_outcome, goal)) {
        best = next;
        best_outcome = outcome;
      }
      if (best_outcome.lost() && !shortens) break;
    }
    return best;
  }

  Explorer<P> explorer_;
  StopToken stop_;
  Questioner<P>& questioner_ = explorer_.questioner;
};

}  // namespace kinghunt
