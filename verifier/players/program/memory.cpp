#include "verifier/players/program/memory.hpp"

#include <algorithm>
#include <cstring>

#include "verifier/players/program/uncaptured.hpp"

namespace kinghunt {
namespace {

constexpr Offset LINE = 16;
constexpr Offset BLOCK = 64;
constexpr Offset STRIDE = 512;
constexpr Offset PAGE = PAGE_BYTES;
constexpr std::size_t MAX_HOT_PAGES = 4096;
constexpr int FIRST_PATIENCE = 16;
constexpr int MAX_PATIENCE = 1 << 16;
constexpr std::uint64_t SAVES_PER_FAULT = 128;  // A fault costs about this many comparisons.

using CacheLine [[gnu::vector_size(LINE), gnu::may_alias]] = std::uint64_t;

bool is_zero(CacheLine line) { return (line[0] | line[1]) == 0; }

}  // namespace

// The globals get a margin, for an index that is just out of bounds.
Memory::Memory(const Window& window, Range globals)
    : window_(window),
      regions_{{{page_floor(globals.begin), (globals.end / BLOCK + 2) * BLOCK},
                Window::HEAP,
                Window::STACK}},
      base_(map_pages(Window::SIZE + PAGE)),
      is_hot_(Window::SIZE / PAGE) {
  for (const Range region : regions_) window_.protect(region, PROT_READ | PROT_WRITE);
}

// Half a page out of step, so that a byte and its base do not compete in the processor's cache.
char* Memory::base(std::uint64_t offset) const {
  return reinterpret_cast<char*>(base_.get()) + offset + PAGE / 2;
}

void Memory::freeze(Offset stack_pointer) {
  const Offset page = page_floor(stack_pointer);
  std::memset(window_.at(page), 0, stack_pointer - page);
  madvise(window_.at(Window::STACK.begin), page - Window::STACK.begin, MADV_DONTNEED);
  for (const Range region : regions_) window_.protect(region, PROT_READ);
  warm(stack_pointer);
}

void Memory::change_base(std::span<const Patch> changes) {
  for (const Patch& change : changes) {
    warm(change.offset);
    std::memcpy(base(change.offset), &change, LINE);
  }
}

bool Memory::warm(std::uint64_t offset, Offset pages) {
  const auto region = std::ranges::find_if(regions_, [&](Range r) { return r.contains(offset); });
  if (region == regions_.end() || is_hot(offset)) return false;
  const Offset middle = page_floor(static_cast<Offset>(offset));
  const Range range{middle - std::min(pages * PAGE, middle - region->begin),
                    std::min(middle + (pages + 1) * PAGE, region->end)};
  window_.protect(range, PROT_READ | PROT_WRITE);
  for (Offset page = range.begin; page < range.end; page += PAGE) {
    if (is_hot(page)) continue;
    is_hot_[page / PAGE] = true;
    auto& [patience, cooled_at] = history_[page];
    if (patience == 0) std::memcpy(base(page), window_.at(page), PAGE);
    const bool cooled_in_vain = page == middle && saves_ - cooled_at < SAVES_PER_FAULT;
    patience =
        std::clamp(cooled_in_vain ? 2 * patience : patience / 2, FIRST_PATIENCE, MAX_PATIENCE);
    hot_.push_back({{page, std::min(page + PAGE, region->end)}, patience});
  }
  if (hot_.size() > MAX_HOT_PAGES) throw Uncaptured("writes over many megabytes as it moves");
  std::ranges::sort(hot_, {}, [](const HotPage& page) { return page.range.begin; });
  found_.resize(std::max(found_.size(), hot_.size() * PAGE / LINE + 1));
  applied_ = {found_.data(), applied_.size()};
  return true;
}

inline Patch* Memory::compare(Range range, Patch* out) const {
  const CacheLine* now = window_.at<CacheLine>(range.begin);
  const auto* then = reinterpret_cast<const CacheLine*>(base(range.begin));
  for (Offset at = range.begin; at < range.end; at += BLOCK, now += 4, then += 4) {
    if (is_zero((now[0] ^ then[0]) | (now[1] ^ then[1]) | (now[2] ^ then[2]) |
                (now[3] ^ then[3]))) {
      continue;
    }
#pragma GCC unroll 4
    for (Offset i = 0; i < BLOCK / LINE; ++i) {
      std::memcpy(&out->words, &now[i], LINE);
      out->offset = at + i * LINE;
      out += is_zero(now[i] ^ then[i]) ? 0 : 1;
    }
  }
  return out;
}

std::span<const Patch> Memory::save(Offset stack_pointer) {
  ++saves_;
  Patch* out = found_.data();
  bool some_cool = false;
  for (HotPage& page : hot_) {
    Range live = page.range;
    if (live.begin >= Window::STACK.begin && live.begin < stack_pointer) {
      const Offset dead_end = std::min(stack_pointer, live.end);
      std::memcpy(window_.at(live.begin), base(live.begin), dead_end - live.begin);
      live.begin = dead_end / BLOCK * BLOCK;
    }
    const Patch* const first = out;
    for (; live.end - live.begin > STRIDE; live.begin += STRIDE) {
      // memcmp has the processor's widest instructions.
      if (std::memcmp(window_.at(live.begin), base(live.begin), STRIDE) == 0) continue;
      out = compare({live.begin, live.begin + STRIDE}, out);
    }
    out = compare(live, out);
    if (out == first && --page.patience == 0) some_cool = true;
  }
  if (some_cool) cool();
  return applied_ = {found_.data(), out};
}

void Memory::cool() {
  std::erase_if(hot_, [&](const HotPage& page) {
    if (page.patience != 0) return false;
    window_.protect(page.range, PROT_READ);
    is_hot_[page.range.begin / PAGE] = false;
    history_[page.range.begin].cooled_at = saves_;
    return true;
  });
}

void Memory::restore(std::span<const Patch> changes) {
  for (const Patch& change : applied_) {
    std::memcpy(window_.at(change.offset), base(change.offset), LINE);
  }
  applied_ = {};
  for (const Patch& change : changes) {
    if (!is_hot(change.offset)) [[unlikely]]
      warm(change.offset);
    std::memcpy(window_.at(change.offset), &change, LINE);
  }
}

void Memory::discard() {
  for (const auto& [range, patience] : hot_) {
    std::memcpy(window_.at(range.begin), base(range.begin), range.end - range.begin);
  }
  applied_ = {};
}

}  // namespace kinghunt
