// What the search has learnt about which of a program's bytes matter. All threads share it.
//
// A state is the program as it waits in a read. Bytes that no game has written are the same in
// every state. The others are presumed dead, and a state leaves them out, until some game uses one.
// From then on that byte is kept at that site.
#pragma once

#include <atomic>
#include <deque>
#include <map>
#include <mutex>
#include <unordered_set>
#include <vector>

#include "verifier/players/program/debug_info.hpp"

namespace kinghunt {

// Of eight aligned bytes, from the origin of an address space. A register's is negative.
using WordOffset = std::int32_t;
inline constexpr auto GRANULE = static_cast<WordOffset>(x86::AddressSpace::GRANULE);

constexpr WordOffset marks_offset(WordOffset word) {
  return word + static_cast<WordOffset>(word < 0 ? sizeof(x86::Registers) : x86::MARKS);
}
constexpr WordOffset register_offset(x86::GeneralRegister name) {
  return static_cast<WordOffset>(x86::CONTEXT + 8 * std::int64_t{name});
}

struct Site;

// Which bytes a snapshot holds. It never changes, so old snapshots and keys keep their meaning.
struct Layout {
  using Words = std::array<std::uint64_t, GRANULE / 8>;

  // A granule with some kept bytes.
  struct Piece {
    WordOffset offset;
    WordOffset marks;
    Words kept;   // 0xFF for each byte.
    Words usual;  // A snapshot lists only the words that differ from this.
  };

  const Site* site;
  std::vector<Piece> pieces;
};

// A place where the program reads, together with the calls that led there.
struct Site {
  struct Kept {
    std::uint64_t bytes = 0;
    int line = 0;  // Where a use of it was first met.
  };

  std::vector<CallFrame> frames;
  std::map<WordOffset, Kept> kept;
  std::map<WordOffset, int> lessons_by_page;
  std::atomic<const Layout*> layout = nullptr;  // Null if `kept` has changed since.
};

struct UsedByte {
  Site* site;
  WordOffset word;
  int byte;
  int line;
};

struct WrittenGranule {
  x86::Address address;
  // Then no game can have used it before it was written, so what was proved without it still holds.
  bool began_unset;
};

class Liveness {
 public:
  // Makes `space` and the other threads agree on which granules games have written.
  // `known` lists those that the caller has been told of, and `shared` counts those that it told.
  void share_writes(x86::AddressSpace& space, std::vector<WrittenGranule>& known,
                    std::size_t& shared);
  [[nodiscard]] std::size_t written_count() const {
    return written_count_.load(std::memory_order_relaxed);
  }

  Site& site_for(std::vector<CallFrame> frames);
  // `space` is at the site, and supplies the usual values of a new layout.
  const Layout& layout_of(Site& site, const x86::AddressSpace& space) {
    const Layout* layout = site.layout.load(std::memory_order_acquire);
    return layout != nullptr ? *layout : make_layout(site, space);
  }

  void keep(std::span<const UsedByte> uses);
  // Grows whenever keys change.
  [[nodiscard]] std::uint64_t revision() const { return revision_; }

  // Held by whoever reads Site::kept, or needs it to stay as it is.
  std::recursive_mutex mutex;

 private:
  const Layout& make_layout(Site& site, const x86::AddressSpace& space);
  void keep_neighbours(Site& site, WordOffset word, int line);

  std::vector<WrittenGranule> written_;
  std::unordered_set<x86::Address> is_written_;
  std::map<std::vector<x86::Address>, Site> sites_;
  std::deque<Layout> layouts_;
  std::atomic<std::uint64_t> revision_ = 0;
  alignas(64) std::atomic<std::size_t> written_count_ = 0;
};

}  // namespace kinghunt
