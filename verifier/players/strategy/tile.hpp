// How the memo groups states into tiles, and names each tile by an exact key.
//
// States come in patches: if one is reached, so are those with a piece a few squares away. So a
// tile holds a box of 48 neighbouring positions that have the same memory.
#pragma once

#include <cstdint>

#include "verifier/players/strategy/embedded/module.hpp"
#include "verifier/system/errors.hpp"

namespace kinghunt {

// The pieces whose squares vary within a tile. KING is the quicker, as the starts come in rows of
// king squares. But it leaves one state to a tile if the memory tells where the king is.
enum class Tiling : std::uint64_t { KING, ROOKS };

inline constexpr unsigned TILE_CELLS = 48;

// A tile's width and height in each piece's squares.
constexpr Position tile_size(Tiling tiling) {
  return tiling == Tiling::KING ? Position{{1, 1}, {1, 1}, {8, 6}}
                                : Position{{2, 2}, {3, 4}, {1, 1}};
}

// One word per axis:  | mark: 1 bit | rook 1: 21 bits | rook 2: 21 bits | king: 21 bits |
// A field is the coordinate plus RANGE, divided by the tile's size. The mark of x is the tiling.
// The mark of y is 1, so that no key is all zero.
struct TileKey {
  static constexpr int FIELD_BITS = 21;
  // Half of a field, less a little so that tiles begin at 0. A game from the largest radius stays
  // well inside: its deepest line has 751 moves, each of which takes a rook at most 101 further.
  static constexpr int RANGE = (1 << (FIELD_BITS - 1)) / 24 * 24;

  std::uint64_t x;
  std::uint64_t y;
  StrategyMemory memory;

  bool operator==(const TileKey& other) const {
    return ((x ^ other.x) | (y ^ other.y) | (memory.words[0] ^ other.memory.words[0]) |
            (memory.words[1] ^ other.memory.words[1])) == 0;
  }

  [[nodiscard]] Tiling tiling() const { return static_cast<Tiling>(x >> 63); }
};

struct TilePlace {
  TileKey key;
  unsigned cell;
};

// Throws Stopped for a position that no key can hold.
[[gnu::always_inline]] inline TilePlace place_in(Tiling tiling, const Position& p,
                                                 const StrategyMemory& memory) {
  const Position size = tile_size(tiling);
  TilePlace place{{static_cast<std::uint64_t>(tiling), 1, memory}, 0};
  unsigned all_bits = 0;
  const auto append = [&](std::uint64_t& word, int coordinate, int length) {
    const unsigned biased = static_cast<unsigned>(coordinate) + TileKey::RANGE;
    const auto cells = static_cast<unsigned>(length);
    all_bits |= biased;
    word = word << TileKey::FIELD_BITS | biased / cells;
    place.cell = place.cell * cells + biased % cells;
  };
  append(place.key.y, p.rook1.y, size.rook1.y);
  append(place.key.x, p.rook1.x, size.rook1.x);
  append(place.key.y, p.rook2.y, size.rook2.y);
  append(place.key.x, p.rook2.x, size.rook2.x);
  append(place.key.y, p.king.y, size.king.y);
  append(place.key.x, p.king.x, size.king.x);
  if (all_bits >> TileKey::FIELD_BITS != 0) [[unlikely]]
    throw Stopped("a piece is more than a million squares from the black king");
  return place;
}

// The inverse of place_in().
inline Position position_at(TilePlace place) {
  const Position size = tile_size(place.key.tiling());
  const auto take = [&](std::uint64_t& word, int length) {
    const auto cells = static_cast<unsigned>(length);
    const auto biased = word % (1 << TileKey::FIELD_BITS) * cells + place.cell % cells;
    word >>= TileKey::FIELD_BITS;
    place.cell /= cells;
    return static_cast<int>(biased) - TileKey::RANGE;
  };
  Position p{};
  p.king = {take(place.key.x, size.king.x), take(place.key.y, size.king.y)};
  p.rook2 = {take(place.key.x, size.rook2.x), take(place.key.y, size.rook2.y)};
  p.rook1 = {take(place.key.x, size.rook1.x), take(place.key.y, size.rook1.y)};
  return p;
}

}  // namespace kinghunt
