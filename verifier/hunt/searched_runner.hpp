// Lets a hunt play against a player that the exhaustive search can run. It leaves the memo alone.
#pragma once

#include <cassert>
#include <vector>

#include "reports/result.hpp"
#include "verifier/hunt/runner.hpp"
#include "verifier/search/player.hpp"

namespace kinghunt {

template <SearchablePlayer P>
class SearchedContestant : public Rewindable {
 public:
  explicit SearchedContestant(P& player) : worker_(player) {}

  Answer begin(const Board& start) override {
    depth_ = 0;
    return ask(nullptr, relative(start), start.black);
  }

  Answer reply(Square step) override {
    assert(depth_ > 0);
    const Turn& last = line_[depth_ - 1];
    return ask(&last, after_reply(after(last.position, last.decision.move), step), step);
  }

  void take_back() override { --depth_; }

 private:
  using Turn = P::Worker::Turn;

  Answer ask(const Turn* previous, const Position& position, Square input) {
    Turn& turn = line_.at(depth_++);
    turn.previous = previous;
    turn.position = position;
    turn.input = input;
    worker_.play({&turn, 1});
    if (has_move(turn.decision)) return {turn.decision.move};
    return Answer::failed(forfeit(turn.decision).kind(), "the program gave no move");
  }

  P::Worker worker_;
  std::vector<Turn> line_ = std::vector<Turn>(MAX_MOVE_LIMIT);
  std::size_t depth_ = 0;
};

// For a player that reads the judge's coordinates, as a program does. It must outlive the runner.
template <SearchablePlayer P>
Runner searched_runner(P& player) {
  return {.make = [&player] { return std::make_unique<SearchedContestant<P>>(player); },
          .openings_per_game = 96,
          .is_rewindable = true};
}

}  // namespace kinghunt
