// Shares a run's time between the proof and the hunt, and says what to run next.
//
// The proof goes first, because it finds the smallest counterexamples. How far it gets tells how
// long it would take in all. If it can finish, the hunt gets a short turn or none.
// If not, the hunt gets most of the time. With no time limit such a run ends after about a minute.
#pragma once

#include <chrono>

#include "verifier/hunt/runner.hpp"
#include "verifier/search/bookmark.hpp"
#include "verifier/settings.hpp"
#include "verifier/system/child.hpp"

namespace kinghunt {

// The player as a judge runs it.
Runner process_runner(const Command& command, const StopToken& stop);

class Plan {
 public:
  // The run's time counts from here.
  explicit Plan(Player player) : player_(std::move(player)) {}

  // Searches until the stop token of the settings says otherwise, and fills in a result from
  // open_result. If it gets a bookmark, it may be called again to go on from there.
  using Prove = std::function<void(const Settings&, Result&, Bookmark*)>;

  // The runners are as for a Hunt. Passes on Unprovable and Contradiction, after which the caller
  // can still hunt. With --all or --shard there is only the proof, and it does not end early.
  [[nodiscard]] Result prove_and_hunt(const Prove& prove, const std::vector<Runner>& runners,
                                      const Settings& settings) const;

  // Refutes, or is incomplete. A hunt has no end of its own, so without a time limit it always
  // lasts the default time. `why_unprovable` opens the reason, such as "the program reads the
  // clock". A PlayerKind::PROCESS is refused --all and --shard with InputError, while a program
  // that falls back to the hunt gets a note.
  [[nodiscard]] Result hunt(const std::vector<Runner>& runners, const Settings& settings,
                            const std::string& why_unprovable) const;

  // The result of a loss that a real process has played.
  [[nodiscard]] Result refuted_by(const Refereed& lost, const Settings& settings,
                                  const std::string& why_unprovable) const;

 private:
  Player player_;
  std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
};

}  // namespace kinghunt
