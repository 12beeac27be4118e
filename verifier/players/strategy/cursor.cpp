#include "verifier/players/strategy/cursor.hpp"

#include "verifier/system/hot_loop.hpp"

namespace kinghunt {

Memo::Cell& Memo::Cursor::cell(const Position& p, const StrategyMemory& memory) {
  const auto [key, index] = place_in(memo_.tiling_, p, memory);
  return memo_.find_or_insert(key, hash(key), spare_)->cells[index];
}

inline void Memo::Cursor::run(std::span<Lookup> lookups) {
  for (Lookup& lookup : lookups) {
    lookup.tile = memo_.find(lookup.hashed, [](const Tile&) { return true; });
    if (lookup.tile == nullptr) continue;
    __builtin_prefetch(&lookup.tile->key);
    __builtin_prefetch(&lookup.tile->cells.back());
  }
  for (Lookup& lookup : lookups) {
    if (lookup.tile == nullptr || lookup.tile->key != lookup.key) [[unlikely]]
      lookup.tile = memo_.find_or_insert(lookup.key, lookup.hashed, spare_);
  }
}

template <bool MOVES, Tiling TILING>
KINGHUNT_HOT_LOOP void Memo::Cursor::set_batch_of_keys(std::span<StrategyTurn> turns) {
  Lookup* end = lookups_.data();
  WaitingTurn* waiting = waiting_.data();
  TileKey last{};  // No state's.
  for (StrategyTurn& turn : turns) {
    if (MOVES && !is_legal(turn.position, turn.decision.move)) [[unlikely]] {
      turn.key = nullptr;
      continue;
    }
    const TilePlace place = place_in(
        TILING, MOVES ? after(turn.position, turn.decision.move) : turn.position, turn.memory);
    if (place.key != last) {
      last = place.key;
      *end = {place.key, hash(place.key)};
      __builtin_prefetch(&slot(memo_.table_of(end->hashed), end->hashed, 0));
      ++end;
    }
    *waiting++ = {&turn, end - 1, place.cell};
  }
  run({lookups_.data(), end});
  for (const auto& [turn, lookup, index] : std::span(waiting_.data(), waiting))
    turn->key = &lookup->tile->cells[index];
}

template <bool MOVES>
void Memo::Cursor::set_keys_in_batches(std::span<StrategyTurn> turns) {
  while (!turns.empty()) {
    const std::span batch = turns.first(std::min(turns.size(), BATCH));
    memo_.tiling_ == Tiling::KING ? set_batch_of_keys<MOVES, Tiling::KING>(batch)
                                  : set_batch_of_keys<MOVES, Tiling::ROOKS>(batch);
    turns = turns.subspan(batch.size());
  }
}

void Memo::Cursor::set_keys(std::span<StrategyTurn> turns) { set_keys_in_batches<true>(turns); }

void Memo::Cursor::set_keys_without_moving(std::span<StrategyTurn> turns) {
  set_keys_in_batches<false>(turns);
}

}  // namespace kinghunt
