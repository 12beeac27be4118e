#include "verifier/players/program/player.hpp"

#include "verifier/system/machine.hpp"

namespace kinghunt {
namespace {

constexpr std::uint64_t CALLS_PER_MEMORY_CHECK = 1 << 10;
// Enough for the trips to the memo to overlap, and few enough for a slow program to heed a stop.
constexpr std::size_t MAX_BATCH = 8;

}  // namespace

ProgramPlayer::ProgramPlayer(const ProgramImage& program, Contestant& real,
                             const Settings& settings, EngineOptions options)
    : image(program),
      real_(real),
      options_(options),
      memory_limit_(settings.memory_limit),
      memo_(settings.memory_limit),
      stop_(settings.stop) {}

ProgramPlayer::Worker::~Worker() {
  const std::lock_guard lock(player_.mutex_);
  if (instance_) player_.idle_.push_back(std::move(instance_));
}

Instance& ProgramPlayer::Worker::instance() {
  if (instance_) return *instance_;
  if (const std::lock_guard lock(player_.mutex_); !player_.idle_.empty()) {
    instance_ = std::move(player_.idle_.back());
    player_.idle_.pop_back();
    return *instance_;
  }
  instance_ = std::make_unique<Instance>(player_.image, player_.options_, player_.liveness,
                                         player_.reached, player_.stop());
  return *instance_;
}

std::size_t ProgramPlayer::Worker::play(std::span<Turn> turns) {
  Instance& program = instance();
  if (calls_++ % CALLS_PER_MEMORY_CHECK == 0 && peak_memory() > player_.memory_limit_)
    player_.stop_.request("the memory limit was reached");
  std::size_t answered = 0;
  for (Turn& turn : turns.first(std::min(turns.size(), MAX_BATCH))) {
    has_refined_ = !program.play(turn) || has_refined_;
    ++answered;
    // A loss may make the other turns needless, and each hang takes a second.
    if (!has_legal_move(turn) || turn.next_failure || player_.stop().requested()) break;
    player_.memo_.prefetch(turn.key);
  }
  return answered;
}

}  // namespace kinghunt
