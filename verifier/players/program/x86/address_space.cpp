#include "verifier/players/program/x86/address_space.hpp"

#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <random>

#include "verifier/players/program/x86/refusal.hpp"
#include "verifier/system/files.hpp"

namespace kinghunt::x86 {
namespace {

constexpr std::uint64_t PAGE = 4096;
constexpr std::int64_t BELOW_ORIGIN = 2048 * MIB;
constexpr std::size_t RESERVED = BELOW_ORIGIN + 4097 * MIB;
constexpr std::uint64_t GAP = 16 * MIB;  // Left unmapped between regions, so that overruns fault.
constexpr std::size_t UNSET_FILE_BYTES = 2 * MIB;

constexpr std::uint64_t page_below(std::uint64_t address) { return address / PAGE * PAGE; }
constexpr std::uint64_t page_above(std::uint64_t address) { return page_below(address + PAGE - 1); }

// A read is not cut to 32 bits, so that a wild pointer faults as it really would. The window lies
// at random in a part of the address space that nothing else uses, so that it does fault.
Mapping reserve_window() {
  constexpr std::uint64_t TIB = std::uint64_t{1} << 40;
  std::random_device random;
  const std::uint64_t hint = std::uniform_int_distribution(32 * TIB, 80 * TIB)(random);
  void* bytes = mmap(reinterpret_cast<void*>(page_below(hint)), RESERVED, PROT_NONE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (bytes == MAP_FAILED) throw std::bad_alloc();
  return {static_cast<std::byte*>(bytes), Unmap{RESERVED}};
}

void protect(std::uint8_t* begin, std::uint64_t size, int protection) {
  const auto first = reinterpret_cast<std::uint64_t>(begin);
  if (mprotect(reinterpret_cast<void*>(page_below(first)),
               page_above(first + size) - page_below(first), protection) != 0) {
    throw std::bad_alloc();
  }
}

// A file of UNSET bytes. Private mappings of it are unset marks that take no memory until written.
int unset_file() {
  static const int file = [] {
    const int created = memfd_create("unset marks", MFD_CLOEXEC);
    const std::vector<Mark> marks(UNSET_FILE_BYTES, UNSET);
    if (write(created, marks.data(), marks.size()) != std::ssize(marks)) throw std::bad_alloc();
    return created;
  }();
  return file;
}

}  // namespace

AddressSpace::AddressSpace(const Executable& executable)
    : executable_(executable),
      reservation_(reserve_window()),
      origin_(reinterpret_cast<std::uint8_t*>(reservation_.get()) + BELOW_ORIGIN) {
  protect(at(CONTEXT), sizeof(Context), PROT_READ | PROT_WRITE);
  new (at(CONTEXT)) Context{};

  Address image_end = 0;
  for (const Segment& segment : executable.segments) {
    if (!Range{PROGRAM_MEMORY.begin, STACK.begin - 4 * GAP}.holds(segment.range.begin,
                                                                  segment.range.size())) {
      refuse("has over 900 MB of global variables");
    }
    allow(segment.range);
    std::ranges::copy(segment.content, values(segment.range.begin));
    image_end = std::max(image_end, segment.range.end);
  }
  const Range spare{page_above(image_end) + GAP, STACK.begin - GAP};
  mappings = {spare.begin, page_below(spare.begin + spare.size() / 4)};
  heap = {mappings.end + MIB, spare.end};
  for (const Range region : {mappings, heap, STACK}) allow(region);
  mark_unset(heap);
  mark_unset(STACK);
}

void AddressSpace::allow(Range range) const {
  range = {page_below(range.begin), page_above(range.end)};
  for (const std::int64_t plane : {std::int64_t{0}, MARKS, WRITABLE})
    protect(values(range.begin) + plane, range.size(), PROT_READ | PROT_WRITE);
}

void AddressSpace::mark_unset(Range range) const {
  const std::uint64_t end = page_above(MARKS + range.end);
  for (std::uint64_t next = page_below(MARKS + range.begin); next < end; next += UNSET_FILE_BYTES) {
    if (mmap(values(next), std::min(UNSET_FILE_BYTES, end - next), PROT_READ | PROT_WRITE,
             MAP_PRIVATE | MAP_FIXED | MAP_NORESERVE, unset_file(), 0) == MAP_FAILED) {
      throw std::bad_alloc();
    }
  }
}

bool AddressSpace::open_for_reading(Address address, std::uint64_t size) {
  if (STACK.holds(address, size)) {
    if (address < stack_floor_) move_stack_floor(address);
    return true;
  }
  const bool is_mapped = heap.holds(address, size) || mappings.holds(address, size) ||
                         executable_.segment_of(address, size) != nullptr;
  if (is_mapped) last_read_ = {address, address + size};
  return is_mapped;
}

bool AddressSpace::open_for_writing(Address address, std::uint64_t size) {
  if (!prepare_read(address, size)) return false;
  if (const Segment* segment = executable_.segment_of(address, size)) {
    if (!segment->writable) return false;
    if (recording_ && executable_.read_only_after_start.holds(address, size)) return false;
  }
  if (!recording_ || STACK.holds(address)) {
    std::memset(values(page_below(address)) + WRITABLE, 0xFF,
                page_above(address + size) - page_below(address));
    return true;
  }
  for (Address next = address / GRANULE * GRANULE; next < address + size; next += GRANULE) {
    if (is_written(next)) continue;
    Original& original = originals_.emplace_back(Original{next});
    std::memcpy(original.values.data(), values(next), GRANULE);
    std::memcpy(original.marks.data(), marks(next), GRANULE);
    std::memset(values(next) + WRITABLE, 0xFF, GRANULE);
  }
  last_written_ = {address, address + size};
  return true;
}

bool AddressSpace::fill(Address address, std::uint64_t size, Mark mark) {
  if (!prepare_write(address, size)) return false;
  std::memset(values(address), 0, size);
  std::memset(marks(address), mark, size);
  return true;
}

void AddressSpace::record_writes() {
  recording_ = true;
  madvise(at(-BELOW_ORIGIN), BELOW_ORIGIN + CONTEXT, MADV_DONTNEED);
}

void AddressSpace::move_stack_floor(Address floor) {
  floor = std::max(page_below(floor), STACK.begin);
  if (floor < stack_floor_) {
    protect(values(floor), stack_floor_ - floor, PROT_READ | PROT_WRITE);
  } else if (floor > stack_floor_) {
    protect(values(stack_floor_), floor - stack_floor_, PROT_NONE);
    // Dropping a private page brings back the file's.
    const std::uint64_t whole_pages = page_below(MARKS + floor) - page_below(MARKS + stack_floor_);
    madvise(values(page_below(MARKS + stack_floor_)), whole_pages, MADV_DONTNEED);
    std::memset(values(page_below(MARKS + floor)), UNSET, (MARKS + floor) % PAGE);
  }
  stack_floor_ = floor;
}

}  // namespace kinghunt::x86
