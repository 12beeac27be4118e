// A compiled strategy file, started up in this process and then frozen: its globals and its heap
// become read-only, so the hardware catches the first write of any hidden state.
//
// Start-up is what the submission does before it reads: it runs the constructors of the globals,
// and rehearses two fixed games so that tables built on first use are built.
#pragma once

#include "verifier/players/strategy/compiled.hpp"
#include "verifier/players/strategy/shared_object.hpp"
#include "verifier/players/strategy/strategy.hpp"

namespace kinghunt {

class LoadedStrategy : public Strategy {
 public:
  // Throws Unprovable, with the cause and the fix, if the strategy has hidden state or reaches
  // outside itself, and Stopped if `stop` is requested during its start-up or its tables need more
  // than `room` bytes.
  LoadedStrategy(CompiledStrategy compiled, const StopToken& stop, std::size_t room = SIZE_MAX);
  LoadedStrategy(const LoadedStrategy&) = delete;
  LoadedStrategy& operator=(const LoadedStrategy&) = delete;
  ~LoadedStrategy() override = default;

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

  void freeze();
  void build_lazy_tables(const StopToken& stop);
  Rehearsal rehearse_frozen(const StopToken& stop);
  Rehearsal rehearse_writable(bool backwards, const StopToken& stop);
  [[nodiscard]] std::string describe_state(const void* address) const override;

  CompiledStrategy compiled_;
  Heap start_up_heap_;
  SharedObject library_;
  std::span<std::byte> globals_ = library_.writable_bytes();
  std::optional<ReadOnly> frozen_globals_;
  std::optional<ReadOnly> frozen_heap_;
  std::string rehearsal_failure_;
};

}  // namespace kinghunt
