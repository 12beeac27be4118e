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

  // A tile that is not recent costs two trips to memory, so those of a batch are made together.
  struct Errand {
    Key key;
    std::uint64_t hashed;
    Tile* tile;
  };

  // A tile, or while it is null the errand that brings it.
  struct TileRef {
    Tile* tile;
    const Errand* errand;
  };

  struct Recent {
    Key key;  // All zero is out of range.
    TileRef ref;
  };

  struct CellRef {
    TileRef tile;
    std::size_t index;
    StrategyTurn* turn;
  };

  Recent& recent(const Key& key);
  void run(std::span<Errand> errands);

  Memo& memo_;
  std::span<Tile> spare_;
  std::array<Recent, 1 << RECENT_BITS> recent_{};
  std::vector<Errand> errands_;
  std::vector<CellRef> cells_;
};

}  // namespace kinghunt
