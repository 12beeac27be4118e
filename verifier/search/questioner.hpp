// Puts one thread's questions to the player, and counts the answers.
#pragma once

#include <limits>
#include <span>

#include "verifier/search/player.hpp"
#include "verifier/system/stop.hpp"

namespace kinghunt {

inline constexpr std::size_t MAX_REPLIES = 8;

template <SearchablePlayer P>
class Questioner {
 public:
  using Turn = P::Worker::Turn;

  Questioner(P& player, StopToken token) : worker(player), stop(std::move(token)) {}

  // Has the player answer some of `turns`, and returns how many.
  std::size_t play(std::span<Turn> turns) {
    check_limits();
    const std::size_t answered = worker.play(turns);
    moves_played += answered;
    return answered;
  }

  void play_without_key(Turn& turn) {
    check_limits();
    worker.play_without_key(turn);
    ++moves_played;
  }

  P::Worker worker;
  StopToken stop;
  std::uint64_t moves_played = 0;
  std::uint64_t move_budget = std::numeric_limits<std::uint64_t>::max();

 private:
  void check_limits() const {
    stop.throw_if_requested();
    if (moves_played > move_budget) throw Stopped("the search ran out of moves");
  }
};

// Sets up a turn in `room` for each of Black's steps from `position`, which `previous` led to.
template <PlayerTurn Turn>
std::span<Turn> ask(const Turn& previous, const Position& position, Steps steps, Turn* room) {
  Turn* turn = room;
  for (const Square step : steps) {
    turn->position = after_reply(position, step);
    turn->input = step;
    turn->previous = &previous;
    ++turn;
  }
  return {room, turn};
}

}  // namespace kinghunt
