#include "verifier/players/program/snapshots.hpp"

#include <algorithm>
#include <cstring>

#include "verifier/players/program/x86/unset_bits.hpp"

namespace kinghunt {
namespace {

using x86::Address;

constexpr auto GRANULE = static_cast<WordOffset>(x86::AddressSpace::GRANULE);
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

std::uint32_t nonzero_bytes(std::uint64_t word) {
  std::uint32_t bits = 0;
  for (int i = 0; word != 0; ++i, word >>= 8) bits |= ((word & 0xFF) != 0 ? 1U : 0U) << i;
  return bits;
}

std::uint64_t byte_mask(std::uint32_t bits) {
  std::uint64_t mask = 0;
  for (int i = 0; bits != 0; ++i, bits >>= 1) mask |= std::uint64_t{bits & 1} * 0xFF << 8 * i;
  return mask;
}

void append(Snapshot& snapshot, const Snapshot::Change& change) {
  if (snapshot.size + sizeof change > snapshot.room.size()) snapshot.room.resize(2 * snapshot.size);
  std::memcpy(&snapshot.room[snapshot.size], &change, sizeof change);
  snapshot.size += sizeof change;
}

Region region_of(Address begin, Address end) {
  return {static_cast<WordOffset>(begin), static_cast<WordOffset>(end)};
}

}  // namespace

Snapshots::Snapshots(x86::Machine& machine, const ProgramImage& image, Liveness& liveness,
                     bool noisy)
    : machine_(machine),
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
  space.record_writes();
}

// Returns where the stack in use begins.
Address Snapshots::open_red_zone(Address stack_pointer) {
  const Address begin = std::max(x86::STACK.begin, (stack_pointer - x86::RED_ZONE) / 8 * 8);
  if (begin < machine_.space.stack_floor()) machine_.space.move_stack_floor(begin);
  return begin;
}

void Snapshots::share_writes() {
  liveness_.share_writes(machine_.space, written_, shared_);
  std::vector<Address> sorted = written_;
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
  const std::uint8_t* const origin = space.at(0);
  snapshot.size = sizeof(Snapshot::Header);
  for (const Layout::Word& word : layout.words) {
    const std::uint64_t value = load_word(origin + word.offset);
    const std::uint64_t marks = load_word(origin + word.marks);
    if ((((value ^ word.usual) | marks) & word.kept) == 0) continue;
    const auto index = static_cast<std::uint32_t>(&word - layout.words.data());
    const std::uint32_t marked = nonzero_bytes(marks & word.kept);
    const std::uint64_t unknown = x86::unknown_bits_of_word(marks & word.kept);
    append(snapshot, {value & word.kept & ~unknown, index, marked});
    if (unknown == byte_mask(marked)) continue;
    const std::uint64_t whole = byte_mask(~nonzero_bytes(~unknown) & 0xFF);
    append(snapshot, {marks | whole | ~word.kept, index, Snapshot::Change::HOLDS_MARKS});
  }
  if (snapshot.room.empty()) snapshot.room.resize(snapshot.size);
  snapshot.header() = {&layout, written_.size(), space.context().control};
}

void Snapshots::drop(Region region) const {
  const x86::AddressSpace& space = machine_.space;
  const auto size = static_cast<std::size_t>(region.end - region.begin);
  x86::Mark* const marks = space.at(marks_offset(region.begin));
  if (size == GRANULE) {
    std::memset(marks, x86::UNSET, GRANULE);
  } else {
    std::memset(marks, x86::UNSET, size);
  }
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
  const Layout& layout = *header.layout;
  const CallFrame& read = layout.site->frames.front();
  if (++restores_ % RESTORES_PER_STACK_TRIM == 0) space.move_stack_floor(read.stack_pointer);
  open_red_zone(read.stack_pointer);

  if (header.written_count == written_.size()) {
    for (const Region region : written_regions_) drop(region);
  } else {
    revert_writes();
    for (const Address granule : std::span(written_).first(header.written_count))
      drop(region_of(granule, granule + GRANULE));
    drop(REGISTER_FILE);
  }
  drop(region_of(space.stack_floor(), x86::STACK.end));

  std::uint8_t* const origin = space.at(0);
  for (const Layout::Piece& piece : layout.pieces) {
    const WordOffset offset = piece.offset;
    std::memcpy(origin + offset, &piece.usual, GRANULE);
    std::memcpy(origin + marks_offset(offset), &piece.marks, GRANULE);
  }
  for (const Snapshot::Change change : snapshot.changes()) {
    const Layout::Word word = layout.words[change.word];
    if (change.marked == Snapshot::Change::HOLDS_MARKS) {
      store_word(origin + word.marks, change.value);
      continue;
    }
    store_word(origin + word.offset, change.value);
    if (change.marked != 0) store_word(origin + word.marks, ~word.kept | byte_mask(change.marked));
  }
  if (noisy_) fill_dead_bytes_with_noise(read.stack_pointer);
  machine_.wait_at(read.pc, header.control);
}

void Snapshots::restore_first_read() {
  catch_up();
  if (first_.size == 0 || first_.header().written_count != written_.size() ||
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
