// The outcomes of a strategy's states, under exact keys, shared by all threads.
//
// States come in patches: if one is reached, so are those with the white king a few squares away.
// So a key is stored once per tile of king squares, and a hash table finds the tile. Tiles never
// move and nothing is evicted, so the address of a cell names its state.
#pragma once

#include <tbb/spin_mutex.h>

#include <array>
#include <atomic>
#include <cstdint>
#include <functional>
#include <mutex>
#include <span>
#include <vector>

#include "verifier/players/strategy/embedded/module.hpp"
#include "verifier/search/outcome.hpp"
#include "verifier/system/mapping.hpp"

namespace kinghunt {

class Memo {
 public:
  using Cell = std::atomic<std::uint16_t>;
  static constexpr int PARTS = 64;

  // Keys hold rooks and kings this far from Black. A search stays well inside: its deepest line
  // has 751 moves, each of which takes a rook at most 101 further, and the king 2.
  static constexpr int ROOK_RANGE = 1 << 23;
  static constexpr int KING_RANGE = 6 << 14;

  // Going past `limit` bytes requests a stop.
  explicit Memo(std::uint64_t limit);

  class Cursor;

  using Visit = std::function<void(const Position&, const StrategyMemory&, Outcome)>;
  // Visits the known states in one of the PARTS.
  void for_each(int part, const Visit& visit) const;

 private:
  static constexpr unsigned WIDTH = 8;
  static constexpr unsigned HEIGHT = 6;

  // One word per axis:  | rook 1: 24 bits | rook 2: 24 bits | tile of the king: 16 bits |
  struct Key {
    std::uint64_t x;
    std::uint64_t y;
    StrategyMemory memory;

    bool operator==(const Key& other) const {
      return ((x ^ other.x) | (y ^ other.y) | (memory.words[0] ^ other.memory.words[0]) |
              (memory.words[1] ^ other.memory.words[1])) == 0;
    }
  };

  struct Tile {
    Key key;
    std::array<Cell, WIDTH * HEIGHT> cells;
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

  static std::uint64_t hash(const Key& key) {
    const auto fold = [](std::uint64_t a, std::uint64_t b) {
      const __uint128_t product = static_cast<__uint128_t>(a) * b;
      return static_cast<std::uint64_t>(product) ^ static_cast<std::uint64_t>(product >> 64);
    };
    return fold(fold(key.x ^ key.memory.words[0] * 0xD6E8FEB86659FD93, 0x9E3779B97F4A7C15) ^ key.y ^
                    key.memory.words[1] * 0xCA5A826395121157,
                0xBF58476D1CE4E5B9);
  }
  static Tile* tile_in(std::uint64_t slot) { return reinterpret_cast<Tile*>(slot & ADDRESS); }

  [[nodiscard]] Tile* find(const Key& key, std::uint64_t hashed) const {
    const Table table = *tables_[hashed % PARTS].load(std::memory_order_acquire);
    for (std::size_t i = hashed / PARTS;; ++i) {
      const std::uint64_t slot = table[i & (table.size() - 1)].load(std::memory_order_acquire);
      if (slot == 0) return nullptr;
      if ((slot ^ hashed) <= ADDRESS && tile_in(slot)->key == key) return tile_in(slot);
    }
  }
  Tile* insert(const Key& key, std::span<Tile>& spare);
  static void link(Table table, Tile* tile);
  const Table* make_table(std::size_t slots);
  std::byte* allocate(std::size_t bytes);

  std::array<std::atomic<const Table*>, PARTS> tables_{};
  std::array<Writer, PARTS> writers_;
  std::mutex blocks_mutex_;
  std::vector<Mapping> blocks_;
  std::span<std::byte> free_;
  std::uint64_t allocated_ = 0;
  std::uint64_t limit_;
};

// One thread's way in.
class Memo::Cursor {
 public:
  explicit Cursor(Memo& memo) : memo_(memo) {}

  // Makes the cell if there is none.
  [[gnu::always_inline]] Cell& cell(const Position& p, const StrategyMemory& memory) {
    const auto x = static_cast<unsigned>(p.king.x + KING_RANGE);
    const auto y = static_cast<unsigned>(p.king.y + KING_RANGE);
    const Key key{pack(p.rook1.x, p.rook2.x, x / WIDTH), pack(p.rook1.y, p.rook2.y, y / HEIGHT),
                  memory};
    Tile* tile = memo_.find(key, hash(key));
    if (tile == nullptr) [[unlikely]]
      tile = memo_.insert(key, spare_);
    return tile->cells[y % HEIGHT * WIDTH + x % WIDTH];
  }

 private:
  static std::uint64_t pack(int rook1, int rook2, unsigned tile) {
    return static_cast<std::uint64_t>(rook1 + ROOK_RANGE) << 40 |
           static_cast<std::uint64_t>(rook2 + ROOK_RANGE) << 16 | tile;
  }

  Memo& memo_;
  std::span<Tile> spare_;
};

}  // namespace kinghunt
