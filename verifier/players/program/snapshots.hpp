// Saves and restores one machine's states.
#pragma once

#include <optional>

#include "reports/game.hpp"
#include "verifier/players/program/site_finder.hpp"
#include "verifier/players/program/x86/machine.hpp"

namespace kinghunt {

// A program that waits in a read, without its dead bytes.
struct Snapshot {
  struct Header {
    const Layout* layout;
    // Counts the written granules that began with some value. Later ones are as they began.
    std::uint64_t overwritten_count;
    x86::Control control;
    Position position;  // The caller's, so that one hash covers all.
  };
  // A word of values or of marks that is not as the layout has it. Marked bits are zero.
  struct Change {
    std::int64_t offset;
    std::uint64_t word;
  };

  // The header and then the changes, without padding. Equal bytes mean equal futures.
  [[nodiscard]] std::span<const std::byte> bytes() const { return {room.data(), size}; }
  [[nodiscard]] Header& header() { return *reinterpret_cast<Header*>(room.data()); }
  [[nodiscard]] const Header& header() const {
    return *reinterpret_cast<const Header*>(room.data());
  }
  [[nodiscard]] std::span<const Change> changes() const {
    return {reinterpret_cast<const Change*>(room.data() + sizeof(Header)),
            (size - sizeof(Header)) / sizeof(Change)};
  }

  std::vector<std::byte> room;
  std::size_t size = 0;
};

// Bytes that may differ from state to state, as offsets for AddressSpace::at.
struct Region {
  WordOffset begin;
  WordOffset end;
};

class Snapshots {
 public:
  // The machine waits in its first read. With `noisy`, dead bytes get new values at each restore.
  Snapshots(x86::Machine& machine, const ProgramImage& image, Liveness& liveness, bool noisy);

  void save(Snapshot& snapshot);
  // Every dead byte is then marked.
  void restore(const Snapshot& snapshot);
  void restore_first_read();
  // Back to the first read, with no byte left out.
  void rewind();

  Site& site() { return sites_.find(machine_.space, machine_.pc); }
  // The registers, all that games have written, and the stack that is in use.
  [[nodiscard]] std::vector<Region> regions();
  // Marks the stack that is not in use.
  void discard_unused_stack();

 private:
  void catch_up() {
    if (machine_.space.originals().size() != shared_ ||
        liveness_.written_count() != written_.size())
      share_writes();
  }
  void share_writes();
  void anticipate_writes();
  void revert_writes() const;
  void drop(Region region) const;
  void fill_dead_bytes_with_noise(x86::Address stack_pointer);
  x86::Address open_red_zone(x86::Address stack_pointer);

  x86::Machine& machine_;
  const x86::Executable& executable_;
  Liveness& liveness_;
  SiteFinder sites_;
  std::vector<WrittenGranule> written_;    // In the order that all threads share.
  std::vector<x86::Address> overwritten_;  // Those that did not begin unset.
  std::size_t shared_ = 0;
  std::vector<Region> written_regions_;  // All of them, joined up, and the registers.
  bool noisy_;
  std::uint64_t restores_ = 0;

  // The first read.
  x86::Address first_pc_;
  x86::Context first_context_;
  std::vector<std::uint8_t> first_stack_;
  std::vector<x86::Mark> first_stack_marks_;
  Snapshot first_;
};

}  // namespace kinghunt
