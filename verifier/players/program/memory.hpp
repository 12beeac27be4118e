// Saves and restores a program's memory as its difference from one base image.
//
// A page is cold, which means write-protected and equal to the base, or hot. Only hot pages are
// compared, so the cost follows what the program writes and not what it declares. A difference
// does not depend on which pages happen to be hot.
#pragma once

#include <array>
#include <span>
#include <unordered_map>
#include <vector>

#include "verifier/players/program/window.hpp"

namespace kinghunt {

// Sixteen aligned bytes that differ from the base.
struct Patch {
  std::array<std::uint64_t, 2> words;
  std::uint64_t offset;

  bool operator==(const Patch& other) const {
    return ((words[0] ^ other.words[0]) | (words[1] ^ other.words[1]) | (offset ^ other.offset)) ==
           0;
  }
};

class Memory {
 public:
  // The regions become writable, and stay so until the base is taken.
  Memory(const Window& window, Range globals);

  // Takes the memory as it stands for the base.
  void freeze(Offset stack_pointer);

  // Alters the base and leaves the memory as it is. Earlier saves become void, and one must follow.
  void change_base(std::span<const Patch> changes);

  // Makes up to `pages` on either side of an offset writable. False unless it is on a cold page.
  // Throws Uncaptured if too much is hot.
  bool warm(std::uint64_t offset, Offset pages = 0);

  // The changes in order, valid until the next call. The stack below `stack_pointer` is dead,
  // and goes back to the base, so that no move sees what another line of play left there.
  std::span<const Patch> save(Offset stack_pointer);

  // Only after save or discard.
  void restore(std::span<const Patch> changes);

  // Goes back to the base from a run that was not saved.
  void discard();

 private:
  struct HotPage {
    Range range;
    int patience;  // How many more times it may be found unchanged before it cools.
  };

  struct History {
    int patience = 0;  // What it last began with; 0 if it has never been hot.
    std::uint64_t cooled_at = 0;
  };

  [[nodiscard]] char* base(std::uint64_t offset) const;
  [[nodiscard]] bool is_hot(std::uint64_t offset) const { return is_hot_[offset / PAGE_BYTES]; }
  inline Patch* compare(Range range, Patch* out) const;
  void cool();

  const Window& window_;
  std::array<Range, 3> regions_;
  Mapping base_;              // Filled page by page, as each first turns hot.
  std::vector<HotPage> hot_;  // By address.
  std::vector<bool> is_hot_;
  std::unordered_map<Offset, History> history_;
  std::uint64_t saves_ = 0;
  std::vector<Patch> found_;
  std::span<const Patch> applied_;  // The memory is the base with these, which lie in found_.
};

}  // namespace kinghunt
