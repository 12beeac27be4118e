#include "verifier/players/strategy/cursor.hpp"

#include <bit>

#include "verifier/system/hot_loop.hpp"

namespace kinghunt {

// The hash is cheaper than the memo's, since a collision here costs little.
inline Memo::Cursor::Recent& Memo::Cursor::recent(const Key& key) {
  const std::uint64_t x = key.x + std::rotl(key.memory.words[0], 29);
  const std::uint64_t y = key.y + std::rotl(key.memory.words[1], 29);
  return recent_[(x * 0x9E3779B97F4A7C15 + y * 0xD6E8FEB86659FD93) >> (64 - RECENT_BITS)];
}

Memo::Cell& Memo::Cursor::cell(const Position& p, const StrategyMemory& memory) {
  const Key key = key_of(p, memory);
  Recent& seen = recent(key);
  if (seen.key != key) seen = {key, {memo_.find_or_insert(key, hash(key), spare_)}};
  return seen.ref.tile->cells[cell_index(p.king)];
}

KINGHUNT_HOT_LOOP void Memo::Cursor::set_keys(std::span<StrategyTurn> turns) {
  if (cells_.size() < turns.size()) {
    errands_.resize(turns.size());
    cells_.resize(turns.size());
  }
  Errand* errand = errands_.data();
  CellRef* cell = cells_.data();
  for (StrategyTurn& turn : turns) {
    if (!is_legal(turn.position, turn.decision.move)) [[unlikely]] {
      turn.key = nullptr;
      continue;
    }
    const Position next = after(turn.position, turn.decision.move);
    const Key key = key_of(next, turn.memory);
    Recent& seen = recent(key);
    if (seen.key != key) [[unlikely]] {
      seen = {key, {nullptr, errand}};
      *errand = {key, hash(key)};
      __builtin_prefetch(&slot(memo_.table_of(errand->hashed), errand->hashed, 0));
      ++errand;
    }
    *cell++ = {seen.ref, cell_index(next.king), &turn};
  }
  run({errands_.data(), errand});
  for (const auto& [ref, index, turn] : std::span(cells_.data(), cell)) {
    turn->key = &(ref.tile != nullptr ? ref.tile : ref.errand->tile)->cells[index];
  }
}

inline void Memo::Cursor::run(std::span<Errand> errands) {
  for (const Errand& errand : errands) {
    if (const Tile* likely = memo_.find(errand.hashed, [](const Tile&) { return true; })) {
      __builtin_prefetch(&likely->key);
      __builtin_prefetch(&likely->cells.back());
    }
  }
  for (Errand& errand : errands) {
    errand.tile = memo_.find_or_insert(errand.key, errand.hashed, spare_);
    recent(errand.key) = {errand.key, {errand.tile}};
  }
}

}  // namespace kinghunt
