#include "verifier/players/program/player.hpp"

#include <algorithm>

#include "verifier/players/program/uncaptured.hpp"

#include "verifier/system/machine.hpp"

namespace kinghunt {
namespace {

constexpr int WARY_CALLS = 1000;
constexpr std::size_t LARGE_SNAPSHOT = 64;
const char* const UNCAPTURED = "the program cannot be proved";

}  // namespace

ProgramPlayer::ProgramPlayer(std::string object, Contestant& real, const Settings& settings)
    : object_(std::move(object)),
      real_(real),
      memory_limit_(settings.memory_limit),
      memo_(settings.memory_limit, settings.memory_limit) {}

void ProgramPlayer::throw_if_uncaptured() const {
  if (!uncaptured_) return;
  if (stop_reason() == UNCAPTURED) withdraw_stop();
  std::rethrow_exception(uncaptured_);
}

void ProgramPlayer::check_memory() const {
  if (peak_memory() > memory_limit_) {
    throw Stopped("the copies of the program's memory do not fit in the memory limit");
  }
}

std::size_t ProgramPlayer::Worker::play(const Turn* previous, std::span<Turn> turns) try {
  if (!instance_) {
    instance_.emplace(player_.object_);
    player_.check_memory();
  }
  if (deadline && std::chrono::steady_clock::now() > *deadline) throw Stopped("the time is up");
  // Answering several turns lets their entries in the memo load meanwhile.
  if (previous != nullptr && wary_for_ > 0) {
    --wary_for_;
    turns = turns.first(1);
  }
  std::size_t answered = 0;
  for (Turn& turn : turns) {
    answer(previous, turn);
    ++answered;
    if (turn.snapshot.ending == Failure::HANG || stop_reason() != nullptr) break;
  }
  return answered;
} catch (const Uncaptured&) {
  const std::lock_guard lock(player_.mutex_);
  if (!player_.uncaptured_) player_.uncaptured_ = std::current_exception();
  request_stop(UNCAPTURED);
  throw;
}

[[gnu::always_inline]] inline void ProgramPlayer::Worker::answer(const Turn* previous, Turn& turn) {
  if (previous != nullptr && previous->ran_ahead)
    throw Uncaptured("prints more than one move at a time");
  const Snapshot& from = previous != nullptr ? previous->snapshot : instance_->first_read();
  if (from.ending) {
    turn.decision = no_decision(*from.ending);
    return;
  }

  // Past move 1 the line is only the first two numbers.
  const auto [x, y] = turn.input;
  const auto& [rook1, rook2, king] = turn.position;
  const std::array line = {x,           y,           rook1.x + x, rook1.y + y,
                           rook2.x + x, rook2.y + y, king.x + x,  king.y + y};
  const Patch* const room = turn.snapshot.changes.data();
  const std::string_view output = instance_->run(
      from, std::span(line).first(previous != nullptr ? 2 : line.size()), turn.snapshot);
  if (turn.snapshot.changes.data() != room && turn.snapshot.changes.size() > LARGE_SNAPSHOT) {
    player_.check_memory();
  }

  const Speech speech = listener_.hear(output, turn.snapshot.ending);
  turn.decision = speech.decision;
  turn.ran_ahead = speech.ran_ahead;
  if (!is_legal(turn.position, speech.decision.move)) return;
  turn.key = instance_->key(turn.snapshot, after(turn.position, speech.decision.move));
  turn.key.high ^= turn.ran_ahead ? 1 : 0;
  player_.memo_.prefetch(turn.key);
}

Outcome ProgramPlayer::Worker::store(Key key, Outcome outcome) {
  if (outcome.lost()) wary_for_ = WARY_CALLS;
  return player_.memo_.store(key, outcome);
}

}  // namespace kinghunt
