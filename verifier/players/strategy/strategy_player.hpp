// A strategy and its memo, as the search sees them.
#pragma once

#include "verifier/players/strategy/cursor.hpp"
#include "verifier/players/strategy/strategy.hpp"
#include "verifier/search/player.hpp"
#include "verifier/settings.hpp"

namespace kinghunt {

class StrategyPlayer {
 public:
  static constexpr bool SCOUTED = true;

  StrategyPlayer(std::shared_ptr<Strategy> strategy, std::uint64_t memo_bytes,
                 const StopToken& stop = {});

  class Worker {
   public:
    using Turn = StrategyTurn;
    using Key = MemoCell*;

    explicit Worker(StrategyPlayer& player) : caller_(*player.strategy_), cursor_(*player.memo_) {}

    std::size_t play(std::span<Turn> turns) {
      const std::size_t answered = caller_.play(turns);
      cursor_.set_keys(turns.first(answered));
      return answered;
    }
    void play_without_key(Turn& turn) { caller_.play({&turn, 1}); }
    // A cell says nothing about other memory, so no order is needed.
    static Outcome find(Key cell) { return Outcome(cell->load(std::memory_order_relaxed)); }
    static Outcome store(Key cell, Outcome outcome) {
      std::uint16_t earlier = 0;
      cell->compare_exchange_strong(earlier, outcome.bits(), std::memory_order_relaxed);
      return Outcome(earlier);
    }

   private:
    Strategy::Caller caller_;
    Memo::Cursor cursor_;
  };

  void forget() { memo_.emplace(memo_bytes_, stop_); }
  void between_shells() { memo_->fit_tiling(); }
  Contestant& contestant() { return *contestant_; }
  Memo& memo() { return *memo_; }

  // The exhaustive search, into a result from open_result.
  void prove(Settings settings, Result& result);

  // The game from one start against the best defence.
  Refereed longest_game(const Board& start);

 private:
  std::shared_ptr<Strategy> strategy_;
  std::unique_ptr<Contestant> contestant_;
  std::uint64_t memo_bytes_;
  StopSource stop_;  // The one given, which the memory limit and too many hangs stop too.
  std::optional<Memo> memo_;
};

}  // namespace kinghunt
