// One thread's way into the memo. A tile costs two trips to memory, so the tiles of a batch are
// looked up together, and their trips overlap.
#pragma once

#include <array>
#include <span>

#include "verifier/players/strategy/memo.hpp"

namespace kinghunt {

// Each of these makes the cells that are missing.
class Memo::Cursor {
 public:
  explicit Cursor(Memo& memo) : memo_(memo) {}

  Cell& cell(const Position& p, const StrategyMemory& memory);

  // Gives each turn the cell of the state after its move as its key, or null if that is illegal.
  void set_keys(std::span<StrategyTurn> turns);

  // Gives each turn the cell of its position and memory as its key, whatever its move.
  void set_keys_without_moving(std::span<StrategyTurn> turns);

 private:
  static constexpr std::size_t BATCH = 256;

  // One for each run of turns that lead to the same tile.
  struct Lookup {
    TileKey key;
    std::uint64_t hashed;
    Tile* tile;
  };

  struct WaitingTurn {
    StrategyTurn* turn;
    const Lookup* lookup;
    unsigned cell;
  };

  template <bool MOVES>
  void set_keys_in_batches(std::span<StrategyTurn> turns);
  // A constant tiling spares the divisions.
  template <bool MOVES, Tiling TILING>
  void set_batch_of_keys(std::span<StrategyTurn> turns);
  void run(std::span<Lookup> lookups);

  Memo& memo_;
  std::span<Tile> spare_;
  std::array<Lookup, BATCH> lookups_{};
  std::array<WaitingTurn, BATCH> waiting_{};
};

}  // namespace kinghunt
