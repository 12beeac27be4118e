#include "verifier/players/program/snapshots.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "verifier/players/program/x86/host.hpp"
#include "verifier/players/program/x86/unset_bits.hpp"

namespace kinghunt {
namespace {

using x86::Address;

constexpr Region REGISTER_FILE{x86::CONTEXT, x86::CONTEXT + int{sizeof(x86::Registers)}};
constexpr Address NOISY_STACK_BYTES = 2048;  // Below the stack pointer.
// One deep recursion should not make every later restore mark a deep stack.
constexpr std::uint64_t RESTORES_PER_STACK_TRIM = 1 << 14;

static_assert(std::has_unique_object_representations_v<Snapshot::Header>);
static_assert(offsetof(x86::Context, marks) == sizeof(x86::Registers));

std::uint64_t load_word(const std::uint8_t* bytes) {
  std::uint64_t word = 0;
  std::memcpy(&word, bytes, sizeof word);
  return word;
}

void store_word(std::uint8_t* bytes, std::uint64_t word) { std::memcpy(bytes, &word, sizeof word); }

// A granule, as one vector.
using Lanes [[gnu::vector_size(GRANULE), gnu::aligned(1), gnu::may_alias]] = std::uint64_t;

Lanes& lanes_at(void* bytes) { return *static_cast<Lanes*>(bytes); }
const Lanes& lanes_of(const Layout::Words& words) {
  return *reinterpret_cast<const Lanes*>(words.data());
}

// Forgets why each byte is marked, but not which of its bits are.
std::uint64_t plain_marks(std::uint64_t marks) {
  auto bytes = std::bit_cast<std::array<x86::Mark, 8>>(marks);
  for (x86::Mark& mark : bytes) mark = x86::unknown_bits(mark) == 0xFF ? x86::UNSET : mark;
  return std::bit_cast<std::uint64_t>(bytes);
}

KINGHUNT_WITH_AVX2 void list_changes(const Layout& layout, std::uint8_t* origin,
                                     Snapshot& snapshot) {
  constexpr std::size_t MOST_PER_PIECE = 2 * GRANULE / 8 * sizeof(Snapshot::Change);
  std::size_t size = sizeof(Snapshot::Header);
  for (const Layout::Piece& piece : layout.pieces) {
    const Lanes values = lanes_at(origin + piece.offset) & lanes_of(piece.kept);
    const Lanes marks = lanes_at(origin + piece.marks) & lanes_of(piece.kept);
    const Lanes unusual = (values ^ lanes_of(piece.usual)) | marks;
    const Lanes halves = unusual | __builtin_shufflevector(unusual, unusual, 2, 3, 0, 1);
    if ((halves[0] | halves[1]) == 0) continue;
    if (size + MOST_PER_PIECE > snapshot.room.size())
      snapshot.room.resize(2 * size + MOST_PER_PIECE);
    std::byte* const room = snapshot.room.data();
    const auto add_if = [&](bool wanted, std::int64_t offset, std::uint64_t word) {
      *reinterpret_cast<Snapshot::Change*>(room + size) = {offset, word};
      size += wanted ? sizeof(Snapshot::Change) : 0;
    };
#pragma GCC unroll 4
    for (std::size_t i = 0; i < piece.kept.size(); ++i) {
      const auto within = static_cast<std::int64_t>(8 * i);
      std::uint64_t value = values[i];
      if (marks[i] != 0) [[unlikely]] {
        add_if(true, piece.marks + within, plain_marks(marks[i]) | ~piece.kept[i]);
        value &= ~x86::unknown_bits_of_word(marks[i]);
      }
      add_if(value != piece.usual[i], piece.offset + within, value);
    }
  }
  snapshot.size = size;
}

KINGHUNT_WITH_AVX2 void drop_all(std::span<const Region> regions, std::uint8_t* origin) {
  for (const Region region : regions) {
    x86::Mark* marks = origin + marks_offset(region.begin);
#pragma GCC unroll 4
    for (WordOffset next = region.begin; next < region.end; next += GRANULE, marks += GRANULE) {
      asm("" : "+r"(marks));  // Or the loop becomes a call of memset, which is slower.
      lanes_at(marks) = ~Lanes{};
    }
  }
}

KINGHUNT_WITH_AVX2 void bring_back(const Snapshot& snapshot, std::uint8_t* origin) {
  for (const Layout::Piece& piece : snapshot.header().layout->pieces) {
    lanes_at(origin + piece.offset) = lanes_of(piece.usual);
    lanes_at(origin + piece.marks) = ~lanes_of(piece.kept);
  }
  for (const auto [offset, word] : snapshot.changes()) store_word(origin + offset, word);
}

Region region_of(Address begin, Address end) {
  return {static_cast<WordOffset>(begin), static_cast<WordOffset>(end)};
}

}  // namespace

Snapshots::Snapshots(x86::Machine& machine, const ProgramImage& image, Liveness& liveness,
                     bool noisy)
    : machine_(machine),
      executable_(image.executable),
      liveness_(liveness),
      sites_(image, liveness),
      written_regions_{REGISTER_FILE},
      noisy_(noisy),
      first_pc_(machine.pc),
      first_context_(machine.space.context()) {
  x86::AddressSpace& space = machine.space;
  const Address in_use = open_red_zone(first_context_.values.general[x86::RSP]);
  first_stack_.assign(space.values(in_use), space.values(x86::STACK.end));
  first_stack_marks_.assign(space.marks(in_use), space.marks(x86::STACK.end));
  space.move_stack_floor(in_use);
  machine.record_writes();
}

// Returns where the stack in use begins.
Address Snapshots::open_red_zone(Address stack_pointer) {
  const Address begin = std::max(x86::STACK.begin, (stack_pointer - x86::RED_ZONE) / 8 * 8);
  if (begin < machine_.space.stack_floor()) machine_.space.move_stack_floor(begin);
  return begin;
}

// Each new granule of a global changes all keys. An array that fills up as games get longer would
// do so again and again, so as much again as has been filled is taken for written.
void Snapshots::anticipate_writes() {
  x86::AddressSpace& space = machine_.space;
  constexpr Address MOST_BYTES = 2048;
  const std::size_t count = space.originals().size();
  for (std::size_t i = shared_; i < count; ++i) {
    const Address last = space.originals()[i].address;
    const Address next = last + GRANULE;
    const x86::Symbol* const array = executable_.symbol_at(last);
    if (array == nullptr || !array->range.holds(next) || space.is_written(next)) continue;
    Address first = last;
    while (first > array->range.begin && space.is_written(first - 1)) first -= GRANULE;
    if (first <= array->range.begin && last - first > GRANULE)
      space.prepare_write(next, std::min({next - first, array->range.end - next, MOST_BYTES}));
  }
}

void Snapshots::share_writes() {
  anticipate_writes();
  liveness_.share_writes(machine_.space, written_, shared_);
  std::vector<Address> sorted;
  overwritten_.clear();
  for (const auto [address, began_unset] : written_) {
    sorted.push_back(address);
    if (!began_unset) overwritten_.push_back(address);
  }
  std::ranges::sort(sorted);
  written_regions_ = {REGISTER_FILE};
  for (const Address address : sorted) {
    const auto begin = static_cast<WordOffset>(address);
    if (written_regions_.back().end != begin) written_regions_.push_back({begin, begin});
    written_regions_.back().end += GRANULE;
  }
}

void Snapshots::save(Snapshot& snapshot) {
  catch_up();
  const x86::AddressSpace& space = machine_.space;
  open_red_zone(space.context().values.general[x86::RSP]);
  const Layout& layout = liveness_.layout_of(site(), space);
  list_changes(layout, space.at(0), snapshot);
  if (snapshot.room.empty()) snapshot.room.resize(snapshot.size);
  snapshot.header() = {&layout, overwritten_.size(), space.context().control};
}

void Snapshots::drop(Region region) const {
  std::memset(machine_.space.at(marks_offset(region.begin)), x86::UNSET,
              static_cast<std::size_t>(region.end - region.begin));
}

void Snapshots::fill_dead_bytes_with_noise(Address stack_pointer) {
  const x86::AddressSpace& space = machine_.space;
  std::vector<Region> all = written_regions_;
  all.push_back(region_of(std::max(space.stack_floor(), stack_pointer / 8 * 8 - NOISY_STACK_BYTES),
                          x86::STACK.end));
  std::uint64_t noise = restores_;
  for (const Region region : all) {
    for (WordOffset word = region.begin; word < region.end; word += 8) {
      noise = (noise ^ noise >> 29) * 0x9E37'79B9'7F4A'7C15 + 1;
      const std::uint64_t dead = x86::unknown_bits_of_word(load_word(space.at(marks_offset(word))));
      store_word(space.at(word), load_word(space.at(word)) ^ (noise & dead));
    }
  }
}

void Snapshots::restore(const Snapshot& snapshot) {
  catch_up();
  x86::AddressSpace& space = machine_.space;
  const Snapshot::Header& header = snapshot.header();
  const CallFrame& read = header.layout->site->frames.front();
  if (++restores_ % RESTORES_PER_STACK_TRIM == 0) space.move_stack_floor(read.stack_pointer);
  open_red_zone(read.stack_pointer);

  if (header.overwritten_count == overwritten_.size()) {
    drop_all(written_regions_, space.at(0));
  } else {
    revert_writes();
    for (const Address granule : std::span(overwritten_).first(header.overwritten_count))
      drop(region_of(granule, granule + GRANULE));
    drop(REGISTER_FILE);
  }
  drop_all(std::array{region_of(space.stack_floor(), x86::STACK.end)}, space.at(0));
  bring_back(snapshot, space.at(0));
  if (noisy_) fill_dead_bytes_with_noise(read.stack_pointer);
  machine_.wait_at(read.pc, header.control);
}

void Snapshots::restore_first_read() {
  catch_up();
  if (first_.size == 0 || first_.header().overwritten_count != overwritten_.size() ||
      first_.header().layout !=
          first_.header().layout->site->layout.load(std::memory_order_relaxed)) {
    rewind();
    save(first_);
  }
  restore(first_);
}

void Snapshots::revert_writes() const {
  const x86::AddressSpace& space = machine_.space;
  for (const x86::AddressSpace::Original& original : space.originals()) {
    std::ranges::copy(original.values, space.values(original.address));
    std::ranges::copy(original.marks, space.marks(original.address));
  }
}

void Snapshots::rewind() {
  revert_writes();
  x86::AddressSpace& space = machine_.space;
  space.context().values = first_context_.values;
  space.context().marks = first_context_.marks;
  const Address in_use = open_red_zone(first_context_.values.general[x86::RSP]);
  std::ranges::copy(first_stack_, space.values(in_use));
  std::ranges::copy(first_stack_marks_, space.marks(in_use));
  discard_unused_stack();
  machine_.wait_at(first_pc_, first_context_.control);
}

std::vector<Region> Snapshots::regions() {
  catch_up();
  std::vector<Region> all = written_regions_;
  all.push_back(
      region_of(open_red_zone(machine_.space.context().values.general[x86::RSP]), x86::STACK.end));
  return all;
}

void Snapshots::discard_unused_stack() {
  const Address in_use = open_red_zone(machine_.space.context().values.general[x86::RSP]);
  drop(region_of(machine_.space.stack_floor(), in_use));
}

}  // namespace kinghunt
