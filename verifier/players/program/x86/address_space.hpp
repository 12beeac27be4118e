// One copy of a program's memory, with its marks, and a record of where it has been written.
#pragma once

#include <span>
#include <vector>

#include "verifier/players/program/x86/context.hpp"
#include "verifier/system/mapping.hpp"

namespace kinghunt::x86 {

class AddressSpace {
 public:
  // Writes are noticed in pieces of this size.
  static constexpr std::size_t GRANULE = 32;
  using Granule = std::array<std::uint8_t, GRANULE>;

  // A granule as it was before its first write.
  struct Original {
    Address address;
    Granule values;
    Granule marks;
  };

  explicit AddressSpace(const Executable& executable);

  // The caller vouches for the address.
  [[nodiscard]] std::uint8_t* at(std::int64_t offset) const { return origin_ + offset; }
  [[nodiscard]] std::uint8_t* values(Address address) const { return origin_ + address; }
  [[nodiscard]] Mark* marks(Address address) const { return origin_ + MARKS + address; }
  [[nodiscard]] Context& context() const { return *reinterpret_cast<Context*>(at(CONTEXT)); }

  // Whether the program may read these bytes. If so, they can be reached afterwards.
  bool prepare_read(Address address, std::uint64_t size) {
    return last_read_.holds(address, size) || open_for_reading(address, size);
  }
  // Likewise for a write, which is then on record.
  bool prepare_write(Address address, std::uint64_t size) {
    return last_written_.holds(address, size) || open_for_writing(address, size);
  }
  // Of a byte that can be read.
  [[nodiscard]] bool is_written(Address address) const { return values(address)[WRITABLE] != 0; }
  // Gives the bytes one mark, and zeros. False if they cannot be written.
  bool fill(Address address, std::uint64_t size, Mark mark);

  // From now on each first write outside the stack adds to originals().
  void record_writes();
  [[nodiscard]] bool is_recording() const { return recording_; }
  [[nodiscard]] std::span<const Original> originals() const { return originals_; }

  // The stack below its floor is unset and unmapped, so that nobody need reset it.
  [[nodiscard]] Address stack_floor() const { return stack_floor_; }
  void move_stack_floor(Address floor);

  Range mappings;  // For brk and mmap: zeros, all defined.
  Range heap;      // For the allocator: all unset.

 private:
  bool open_for_reading(Address address, std::uint64_t size);
  bool open_for_writing(Address address, std::uint64_t size);
  void allow(Range range) const;
  void mark_unset(Range range) const;

  const Executable& executable_;
  Mapping reservation_;
  std::uint8_t* origin_;
  Address stack_floor_ = STACK.begin;
  bool recording_ = false;
  std::vector<Original> originals_;
  // System calls use the same two buffers at every move. Neither range is in the stack.
  static constexpr Range NOWHERE{1, 0};
  Range last_read_ = NOWHERE;
  Range last_written_ = NOWHERE;
};

}  // namespace kinghunt::x86
