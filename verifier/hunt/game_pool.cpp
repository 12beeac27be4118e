#include "verifier/hunt/game_pool.hpp"

#include <atomic>
#include <mutex>

namespace kinghunt {
namespace {

// A game holds six descriptors, and a process may usually have 1024.
constexpr int MOST_GAMES_AT_ONCE = 128;

}  // namespace

void GameCount::add(const GameCount& other) {
  whole_games += other.whole_games;
  moves += other.moves;
  if (other.longest.moves.size() > longest.moves.size()) longest = other.longest;
}

Refereed GamePool::Worker::play(const Board& start, const Defender& black) {
  const Defender until_paused = [&](const Game& game, const Board& now) {
    return pause.requested() ? std::nullopt : black(game, now);
  };
  Refereed played = referee(*white, start, until_paused, max_moves);
  if (played.mate || played.failure) ++count.whole_games;
  count.moves += played.game.moves.size();
  if (played.mate && played.game.moves.size() > count.longest.moves.size())
    count.longest = played.game;
  return played;
}

GamePool::GamePool(Runner runner, const Settings& settings, StopToken pause)
    : runner_(std::move(runner)),
      max_moves_(settings.max_moves),
      pause_(std::move(pause)),
      thread_count_(std::min(settings.threads, MOST_GAMES_AT_ONCE)),
      threads_(thread_count_) {}

std::optional<GamePool::Found> GamePool::find_first(std::size_t count, const Job& job) {
  std::atomic<std::size_t> next = 0;
  std::atomic<std::size_t> end = count;
  std::mutex mutex;
  std::optional<Found> found;
  std::exception_ptr error;

  threads_.run([&] {
    try {
      for (std::size_t index = next++; index < end && !pause_.requested(); index = next++) {
        Worker& worker = workers_.local();
        if (!worker.white) worker = {runner_.make(), max_moves_, pause_};
        std::optional<Refereed> game = job(worker, index);
        if (!game) continue;
        const std::lock_guard lock(mutex);
        if (found && found->job < index) continue;
        end = std::min(end.load(), index);
        found = {std::move(*game), index};
      }
    } catch (...) {
      const std::lock_guard lock(mutex);
      if (!error) error = std::current_exception();
      end = 0;
    }
  });
  if (error && !found) std::rethrow_exception(error);
  return found;
}

GameCount GamePool::count() const {
  GameCount sum;
  for (const Worker& worker : workers_) sum.add(worker.count);
  return sum;
}

}  // namespace kinghunt
