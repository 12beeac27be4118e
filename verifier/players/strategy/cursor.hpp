// One thread's way into the memo. It remembers the tiles that it met lately, which answers most
// questions.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "verifier/players/strategy/memo.hpp"

namespace kinghunt {

class Memo::Cursor {
 public:
  explicit Cursor(Memo& memo) : memo_(memo) {}

  // Makes the cell if there is none.
  Cell& cell(const Position& p, const StrategyMemory& memory);

  // Gives each turn the cell of the state after its move as its key, or null if that is illegal.
  void set_keys(std::span<StrategyTurn> turns);

 private:
  static constexpr int RECENT_BITS = 10;

  // A tile that is not recent costs two trips to memory, so a batch looks all of those up together.
  struct Lookup {
    TileKey key;
    std::uint64_t hashed;
    Tile* tile;
  };

  // A tile, or while it is null the lookup that will find it.
  struct Recent {
    TileKey key;
    Tile* tile;
    const Lookup* lookup;
  };

  struct WaitingTurn {
    StrategyTurn* turn;
    const Lookup* lookup;
    unsigned cell;
  };

  // A constant tiling spares the divisions.
  template <Tiling TILING>
  void set_keys_in(std::span<StrategyTurn> turns);
  Recent& recent(const TileKey& key);
  void run(std::span<Lookup> lookups);

  Memo& memo_;
  std::span<Tile> spare_;
  std::array<Recent, 1 << RECENT_BITS> recent_{};
  std::vector<Lookup> lookups_;
  std::vector<WaitingTurn> waiting_;
};

}  // namespace kinghunt
