// Checks a program's search from outside. Games that lead along every branch are played again: as
// a real process, which must make the same moves, and in builds that notice undefined behaviour.
#pragma once

#include <future>
#include <thread>

#include "verifier/hunt/start_space.hpp"
#include "verifier/players/program/player.hpp"
#include "verifier/toolchain/searchable.hpp"

namespace kinghunt {

class ProgramChecks {
 public:
  // Begins in the background, with the games that the player has found so far, and with games of
  // its own from `starts`. A fault stops `on_fault`.
  ProgramChecks(const SearchableBuild& build, std::string source_name, ProgramPlayer& player,
                StartSpace starts, const Settings& settings, const StopSource& on_fault);
  ~ProgramChecks();

  // Checks the games found since. Throws Unprovable, or Stopped if the builds were not done in
  // time.
  void finish();
  [[nodiscard]] bool is_ready() const {
    return prepared_.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
  }

 private:
  void prepare(const StartSpace& starts);
  void check_new_games();
  void check(const Inputs& game);
  void check_sanitized(const Inputs& game, const std::vector<Move>& moves);

  const SearchableBuild& build_;
  std::string source_name_;
  ProgramPlayer& player_;
  Settings settings_;
  StopSource stop_;
  std::unique_ptr<Contestant> real_;
  std::filesystem::path sanitized_;
  std::unique_ptr<Contestant> sanitized_server_;
  std::optional<ProgramImage> unoptimised_image_;
  std::optional<ProgramPlayer> unoptimised_;
  std::vector<Inputs> unchecked_;
  std::optional<StopToken> grace_;
  std::atomic<bool> is_abandoned_ = false;
  std::shared_future<void> prepared_;
  std::jthread background_;
};

// The starts of radius 1, as `starts` admits them.
std::vector<Board> smallest_starts(const StartSpace& starts);

// Plays games from all over against a random defence, until one is lost or `enough` says so.
// Returns whether none was lost.
bool play_random_games(ProgramPlayer& player, const StartSpace& starts, int max_moves,
                       const StopToken& enough);

// Black follows the replies of `game`, and then breaks off.
Refereed replay_inputs(Contestant& white, const Inputs& game);

}  // namespace kinghunt
