#include "verifier/players/strategy/cursor.hpp"

#include <bit>

#include "verifier/system/hot_loop.hpp"

namespace kinghunt {

// The hash is cheaper than the memo's, since a collision here costs little.
inline Memo::Cursor::Recent& Memo::Cursor::recent(const TileKey& key) {
  const std::uint64_t x = key.x + std::rotl(key.memory.words[0], 29);
  const std::uint64_t y = key.y + std::rotl(key.memory.words[1], 29);
  return recent_[(x * 0x9E3779B97F4A7C15 + y * 0xD6E8FEB86659FD93) >> (64 - RECENT_BITS)];
}

Memo::Cell& Memo::Cursor::cell(const Position& p, const StrategyMemory& memory) {
  const auto [key, index] = memo_.tiling_ == Tiling::KING ? place_in(Tiling::KING, p, memory)
                                                          : place_in(Tiling::ROOKS, p, memory);
  Recent& seen = recent(key);
  if (seen.key != key) {
    seen = {key, memo_.find_or_insert(key, hash(key), spare_)};
  }
  return seen.tile->cells[index];
}

inline void Memo::Cursor::run(std::span<Lookup> lookups) {
  for (const Lookup& lookup : lookups) {
    if (const Tile* likely = memo_.find(lookup.hashed, [](const Tile&) { return true; })) {
      __builtin_prefetch(&likely->key);
      __builtin_prefetch(&likely->cells.back());
    }
  }
  for (Lookup& lookup : lookups) {
    lookup.tile = memo_.find_or_insert(lookup.key, lookup.hashed, spare_);
    recent(lookup.key) = {lookup.key, lookup.tile};
  }
}

template <Tiling TILING>
KINGHUNT_HOT_LOOP void Memo::Cursor::set_keys_in(std::span<StrategyTurn> turns) {
  Lookup* lookup = lookups_.data();
  WaitingTurn* waiting = waiting_.data();
  for (StrategyTurn& turn : turns) {
    if (!is_legal(turn.position, turn.decision.move)) [[unlikely]] {
      turn.key = nullptr;
      continue;
    }
    TilePlace place = place_in(TILING, after(turn.position, turn.decision.move), turn.memory);
    Recent& seen = recent(place.key);
    if (seen.key != place.key) [[unlikely]] {
      seen = {place.key, nullptr, lookup};
      *lookup = {place.key, hash(place.key)};
      __builtin_prefetch(&slot(memo_.table_of(lookup->hashed), lookup->hashed, 0));
      ++lookup;
    }
    if (seen.tile != nullptr) {
      turn.key = &seen.tile->cells[place.cell];
    } else {
      *waiting++ = {&turn, seen.lookup, place.cell};
    }
  }
  run({lookups_.data(), lookup});
  for (const auto& [turn, awaited, index] : std::span(waiting_.data(), waiting)) {
    turn->key = &awaited->tile->cells[index];
  }
}

void Memo::Cursor::set_keys(std::span<StrategyTurn> turns) {
  if (waiting_.size() < turns.size()) {
    lookups_.resize(turns.size());
    waiting_.resize(turns.size());
  }
  try {
    memo_.tiling_ == Tiling::KING ? set_keys_in<Tiling::KING>(turns)
                                  : set_keys_in<Tiling::ROOKS>(turns);
  } catch (...) {
    recent_ = {};  // Some may point to lookups that never ran.
    throw;
  }
}

}  // namespace kinghunt
