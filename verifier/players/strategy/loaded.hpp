// A compiled strategy file, started up in this process and then frozen: its globals and its heap
// become read-only, so the hardware catches the first write of any hidden state.
#pragma once

#include "verifier/players/strategy/compiled.hpp"
#include "verifier/players/strategy/strategy.hpp"

namespace kinghunt {

class LoadedStrategy : public Strategy {
 public:
  // May fork, so it must come before any thread pool. Throws Unprovable, with the cause and the
  // fix, if the strategy has hidden state or reaches outside itself.
  explicit LoadedStrategy(CompiledStrategy compiled);
  LoadedStrategy(const LoadedStrategy&) = delete;
  LoadedStrategy& operator=(const LoadedStrategy&) = delete;
  ~LoadedStrategy() override = default;

  // A start-up that died left the loader locked, and other threads would wait for it.
  [[nodiscard]] bool needs_main_thread() const { return module_.play == nullptr; }
  // A submission that dies in its rehearsal loses every game, even if the search finds no fault.
  [[nodiscard]] const std::string& rehearsal_failure() const { return rehearsal_failure_; }

 private:
  struct Rehearsal {
    std::vector<Move> moves;
    std::optional<FailedCall> failure;
  };

  // Read-only for as long as it lives.
  class ReadOnly {
   public:
    explicit ReadOnly(std::span<std::byte> bytes);
    ReadOnly(const ReadOnly&) = delete;
    ReadOnly& operator=(const ReadOnly&) = delete;
    ~ReadOnly();

   private:
    std::span<std::byte> pages_;
  };

  void open();
  void freeze();
  void build_lazy_tables();
  Rehearsal rehearse_frozen();
  Rehearsal rehearse_thawed(bool backwards);
  [[nodiscard]] std::string describe_state(const void* address) const override;

  CompiledStrategy compiled_;
  Heap start_up_heap_;
  std::uintptr_t base_ = 0;
  std::span<std::byte> globals_;
  std::optional<ReadOnly> frozen_globals_;
  std::optional<ReadOnly> frozen_heap_;
  std::string rehearsal_failure_;
};

}  // namespace kinghunt
