// The outcomes of a strategy's states, under exact keys, shared by all threads.
//
// A hash table finds a state's tile (tile.hpp), which has a cell for its outcome. Tiles never move
// and nothing is evicted, so the address of a cell names its state.
#pragma once

#include <tbb/spin_mutex.h>

#include <array>
#include <atomic>
#include <cstdint>
#include <functional>
#include <mutex>
#include <span>
#include <vector>

#include "verifier/players/strategy/tile.hpp"
#include "verifier/search/outcome.hpp"
#include "verifier/system/mapping.hpp"
#include "verifier/system/stop.hpp"

namespace kinghunt {

struct MemoCell : std::atomic<std::uint16_t> {
  using atomic::operator=;
};

class Memo {
 public:
  using Cell = MemoCell;
  static constexpr int PARTS = 64;

  // Going past `limit` bytes requests a stop.
  explicit Memo(std::uint64_t limit, StopSource stop = {});

  class Cursor;  // The way to a state's cell.

  using Visit = std::function<void(const Position&, const StrategyMemory&, Outcome)>;
  // Visits the known states in one of the PARTS.
  void for_each(int part, const Visit& visit) const;

  // Once there are enough states to judge by, copies them into Tiling::ROOKS if their tiles are
  // nearly empty. Every state then has a new cell, so no search may be under way.
  void fit_tiling();
  [[nodiscard]] std::size_t tiles() const;

 private:
  struct Tile {
    TileKey key;
    std::array<Cell, TILE_CELLS> cells;
  };
  static_assert(sizeof(Tile) == 128);

  // Open addressing. A slot is  | 16 bits of the hash | address of the tile: 48 bits |  or 0.
  using Slot = std::atomic<std::uint64_t>;
  using Table = std::span<Slot>;
  static constexpr std::uint64_t ADDRESS = (std::uint64_t{1} << 48) - 1;

  // Readers take no lock. One that misses in an outgrown table looks again under the lock.
  struct alignas(64) Writer {
    tbb::spin_mutex mutex;
    std::size_t tiles = 0;
  };

  // Bits 48 and up are the slot's tag, 42 to 47 pick the part, and 16 and up the place in it.
  static std::uint64_t hash(const TileKey& key) {
    const std::uint64_t x = key.x ^ 0x9E3779B97F4A7C15 ^ key.memory.words[0] * 0xD6E8FEB86659FD93;
    const std::uint64_t y = key.y ^ 0xA0761D6478BD642F ^ key.memory.words[1] * 0xCA5A826395121157;
    const __uint128_t product = static_cast<__uint128_t>(x) * y;
    return static_cast<std::uint64_t>(product ^ product >> 64) * 0xBF58476D1CE4E5B9;
  }
  static std::size_t part_of(std::uint64_t hashed) { return (hashed >> 42) % PARTS; }
  static Slot& slot(Table table, std::uint64_t hashed, std::size_t probe) {
    return table[((hashed >> 16) + probe) & (table.size() - 1)];
  }
  static Tile* tile_in(std::uint64_t slot) { return reinterpret_cast<Tile*>(slot & ADDRESS); }

  [[nodiscard]] Table table_of(std::uint64_t hashed) const {
    return *tables_[part_of(hashed)].load(std::memory_order_acquire);
  }

  // The first tile under this hash that is accepted, or null.
  template <class Accept>
  Tile* find(std::uint64_t hashed, Accept accept) const {
    const Table table = table_of(hashed);
    for (std::size_t probe = 0;; ++probe) {
      const std::uint64_t entry = slot(table, hashed, probe).load(std::memory_order_acquire);
      if (entry == 0) return nullptr;
      if ((entry ^ hashed) <= ADDRESS && accept(*tile_in(entry))) return tile_in(entry);
    }
  }
  Tile* find(const TileKey& key, std::uint64_t hashed) const {
    return find(hashed, [&](const Tile& tile) { return tile.key == key; });
  }
  Tile* find_or_insert(const TileKey& key, std::uint64_t hashed, std::span<Tile>& spare) {
    Tile* tile = find(key, hashed);
    return tile != nullptr ? tile : insert(key, hashed, spare);
  }
  Tile* insert(const TileKey& key, std::uint64_t hashed, std::span<Tile>& spare);
  static void link(Table table, Tile* tile);
  const Table* make_table(std::size_t slots);
  std::byte* allocate(std::size_t bytes);

  Tiling tiling_ = Tiling::KING;
  bool tiling_is_final_ = false;
  std::array<std::atomic<const Table*>, PARTS> tables_{};
  std::array<Writer, PARTS> writers_;
  std::mutex blocks_mutex_;
  std::vector<Mapping> blocks_;
  std::span<std::byte> free_;
  std::uint64_t allocated_ = 0;
  std::uint64_t limit_;
  StopSource stop_;
};

}  // namespace kinghunt
