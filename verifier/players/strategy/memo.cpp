#include "verifier/players/strategy/memo.hpp"

#include <unordered_set>
#include <utility>

namespace kinghunt {
namespace {

constexpr std::size_t HUGE_PAGE = 2 << 20;
constexpr std::size_t BLOCK = 16 * HUGE_PAGE;
constexpr std::size_t FIRST_SLOTS = 64;
constexpr std::size_t TILES_AT_ONCE = 256;
constexpr std::size_t TILES_TO_JUDGE_BY = 8192;
constexpr std::size_t SPARSE = 2;  // States to a tile.

}  // namespace

Memo::Memo(std::uint64_t limit, StopSource stop) : limit_(limit), stop_(std::move(stop)) {
  for (auto& table : tables_) table = make_table(FIRST_SLOTS);
}

std::byte* Memo::allocate(std::size_t bytes) {
  const std::lock_guard lock(blocks_mutex_);
  if (bytes > free_.size()) {
    const std::size_t size = std::max(BLOCK, bytes);
    std::byte* block = blocks_.emplace_back(map_pages(size + HUGE_PAGE)).get();
    free_ = {block + -reinterpret_cast<std::uintptr_t>(block) % HUGE_PAGE, size};
    madvise(free_.data(), size, MADV_HUGEPAGE);
  }
  allocated_ += bytes;
  if (allocated_ > limit_) stop_.request("the memory limit was reached");
  return std::exchange(free_, free_.subspan(bytes)).data();
}

const Memo::Table* Memo::make_table(std::size_t slots) {
  std::byte* bytes = allocate(sizeof(Tile) + slots * sizeof(Slot));
  return new (bytes) Table(reinterpret_cast<Slot*>(bytes + sizeof(Tile)), slots);
}

void Memo::link(Table table, Tile* tile) {
  const std::uint64_t hashed = hash(tile->key);
  std::size_t probe = 0;
  while (slot(table, hashed, probe).load(std::memory_order_relaxed) != 0) ++probe;
  slot(table, hashed, probe)
      .store((hashed & ~ADDRESS) | reinterpret_cast<std::uintptr_t>(tile),
             std::memory_order_release);
}

Memo::Tile* Memo::insert(const TileKey& key, std::uint64_t hashed, std::span<Tile>& spare) {
  if (spare.empty()) {
    spare = {reinterpret_cast<Tile*>(allocate(TILES_AT_ONCE * sizeof(Tile))), TILES_AT_ONCE};
  }
  Tile* tile = spare.data();
  tile->key = key;  // Outside the lock, as the first touch of a page is slow.

  Writer& writer = writers_[part_of(hashed)];
  const std::lock_guard lock(writer.mutex);
  if (Tile* earlier = find(key, hashed)) return earlier;
  if (const Table old = table_of(hashed); writer.tiles >= old.size() / 2) {
    const Table* grown = make_table(2 * old.size());
    for (const Slot& entry : old) {
      if (entry != 0) link(*grown, tile_in(entry));
    }
    tables_[part_of(hashed)] = grown;
  }
  link(table_of(hashed), tile);
  ++writer.tiles;
  spare = spare.subspan(1);
  return tile;
}

void Memo::for_each(int part, const Visit& visit) const {
  for (const Slot& entry : *tables_.at(static_cast<std::size_t>(part))) {
    if (entry == 0 || tile_in(entry)->key.tiling() != tiling_) continue;
    const auto& [key, cells] = *tile_in(entry);
    for (unsigned i = 0; i < TILE_CELLS; ++i) {
      if (const Outcome outcome(cells[i]); outcome.known()) {
        visit(position_at({key, i}), key.memory, outcome);
      }
    }
  }
}

std::size_t Memo::tiles() const {
  std::size_t count = 0;
  for (const Writer& writer : writers_) count += writer.tiles;
  return count;
}

void Memo::fit_tiling() {
  if (tiling_is_final_ || tiles() < TILES_TO_JUDGE_BY) return;
  tiling_is_final_ = true;

  // One part is a fair sample of the tiles.
  std::size_t states = 0;
  std::unordered_set<std::uint64_t> king_tiles;  // By their hashes, which will do for a count.
  for_each(0, [&](const Position& position, const StrategyMemory& memory, Outcome) {
    king_tiles.insert(hash(place_in(Tiling::KING, position, memory).key));
    ++states;
  });
  if (states >= SPARSE * king_tiles.size()) return;

  // The old tiles stay where they are, and their keys match no state from now on.
  std::span<Tile> spare;
  for (int part = 0; part < PARTS; ++part) {
    for_each(part, [&](const Position& position, const StrategyMemory& memory, Outcome outcome) {
      const auto [key, cell] = place_in(Tiling::ROOKS, position, memory);
      find_or_insert(key, hash(key), spare)->cells[cell] = outcome.bits();
    });
  }
  tiling_ = Tiling::ROOKS;
}

}  // namespace kinghunt
