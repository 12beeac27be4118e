#include "verifier/hunt/tables.hpp"

#include <atomic>

namespace kinghunt {

Tables::Tables(const MakeContestant& make, int threads, int max_moves, StopToken stop)
    : threads_(threads), max_moves_(max_moves), stop_(std::move(stop)) {
  while (std::ssize(whites_) < threads) whites_.push_back(make());
}

std::vector<Refereed> Tables::play(const std::vector<Trial>& trials,
                                   const std::function<bool(const Refereed&)>& wanted,
                                   Deadline deadline) {
  std::vector<Refereed> games(trials.size());
  std::atomic<std::size_t> next_table = 0;
  std::atomic<std::size_t> next_trial = 0;
  std::atomic<std::size_t> needed = stopped_.empty() ? trials.size() : 0;
  const auto is_on = [&](std::size_t trial) {
    return trial < needed && std::chrono::steady_clock::now() < deadline;
  };

  threads_.run([&] {
    Contestant& white = *whites_.at(next_table++);
    for (std::size_t trial = next_trial++; is_on(trial); trial = next_trial++) {
      const Defender black = [&](const Game& game, const Board& now) {
        return is_on(trial) ? trials[trial].black(game, now) : std::nullopt;
      };
      try {
        stop_.throw_if_requested();
        games[trial] = referee(white, trials[trial].start, black, max_moves_);
      } catch (const Stopped& stop) {
        const std::lock_guard lock(mutex_);
        stopped_ = stop.what();
        return;
      }
      const std::lock_guard lock(mutex_);
      moves_played_ += games[trial].game.moves.size();
      if (trial < needed && wanted(games[trial])) needed = trial + 1;
    }
  });

  games.resize(needed);
  return games;
}

std::optional<Refereed> Tables::play_alone(const Trial& trial) {
  const auto any = [](const Refereed&) { return true; };
  std::vector<Refereed> games = play({trial}, any, Deadline::max());
  return stopped_.empty() ? std::optional(std::move(games.front())) : std::nullopt;
}

}  // namespace kinghunt
