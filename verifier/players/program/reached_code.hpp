// Which of a program's own code the search has run, and a game that leads along each branch.
#pragma once

#include <mutex>
#include <set>
#include <utility>
#include <vector>

#include "verifier/players/program/inputs.hpp"
#include "verifier/players/program/x86/executable.hpp"

namespace kinghunt {

// Any thread may call it.
class ReachedCode {
 public:
  void add_block(x86::Range block) {
    const std::lock_guard lock(mutex_);
    blocks_.insert(block);
  }

  void add_branch(x86::Address from, x86::Address to, const Inputs& game) {
    const std::lock_guard lock(mutex_);
    if (!branches_.emplace(from, to).second) return;
    if (!games_.empty() && games_.back().leads_to(game)) games_.pop_back();
    if (games_.empty() || !game.leads_to(games_.back())) games_.push_back(game);
  }

  [[nodiscard]] std::set<x86::Range> blocks() {
    const std::lock_guard lock(mutex_);
    return blocks_;
  }

  // Those found since the last call.
  [[nodiscard]] std::vector<Inputs> take_games() {
    const std::lock_guard lock(mutex_);
    return std::exchange(games_, {});
  }

 private:
  std::mutex mutex_;
  std::set<x86::Range> blocks_;
  std::set<std::pair<x86::Address, x86::Address>> branches_;
  std::vector<Inputs> games_;
};

}  // namespace kinghunt
