#include "verifier/players/program/player.hpp"

#include "verifier/players/program/uncaptured.hpp"

namespace kinghunt {

ProgramPlayer::ProgramPlayer(ProgramImage image, Contestant& real, const Settings& settings)
    : image_(image),
      real_(real),
      memory_limit_(settings.memory_limit),
      memo_(settings.memory_limit, settings.memory_limit),
      stop_(settings.stop) {}

std::size_t ProgramPlayer::Worker::play(std::span<Turn> turns) {
  if (!instance_) instance_.emplace(player_.image_, player_.memory_limit_, player_.stop_);
  if (player_.deadline && std::chrono::steady_clock::now() > *player_.deadline) throw OutOfTime();
  const std::span<Turn> answered = turns.first(instance_->play(turns));
  name_states(answered);
  return answered.size();
}

void ProgramPlayer::Worker::name_states(std::span<Turn> turns) {
  const Turn* named = nullptr;
  for (Turn& turn : turns) {
    // The shifts of a start come one after another, and often lead to one state.
    if (named != nullptr && turn.position == named->position &&
        turn.decision.move == named->decision.move && turn.ran_ahead == named->ran_ahead &&
        turn.snapshot == named->snapshot) {
      turn.key = named->key;
    } else if (is_legal(turn.position, turn.decision.move)) {
      turn.key = instance_->key(turn.snapshot, after(turn.position, turn.decision.move));
      turn.key.high ^= turn.ran_ahead ? 1 : 0;
      player_.memo_.prefetch(turn.key);
      named = &turn;
    } else {
      turn.key = {};
    }
  }
}

}  // namespace kinghunt
