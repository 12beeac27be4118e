#include "verifier/players/program/liveness.hpp"

#include <algorithm>
#include <cstring>
#include <set>

namespace kinghunt {
namespace {

constexpr std::uint64_t ALL_BYTES = ~std::uint64_t{0};
constexpr WordOffset LESSON_PAGE = 4096;

}  // namespace

void Liveness::share_writes(x86::AddressSpace& space, std::vector<WrittenGranule>& known,
                            std::size_t& shared) {
  const std::lock_guard lock(mutex);
  for (const x86::AddressSpace::Original& original : space.originals().subspan(shared)) {
    if (!is_written_.insert(original.address).second) continue;
    const bool began_unset = std::ranges::count(original.marks, x86::UNSET) == GRANULE;
    written_.push_back({original.address, began_unset});
    if (!began_unset) ++revision_;
  }
  written_count_ = written_.size();
  while (known.size() < written_.size())
    space.prepare_write(known.emplace_back(written_[known.size()]).address, 1);
  shared = space.originals().size();
}

Site& Liveness::site_for(std::vector<CallFrame> frames) {
  const std::lock_guard lock(mutex);
  std::vector<x86::Address> name{frames.front().stack_pointer};
  for (const CallFrame& frame : frames) name.push_back(frame.pc);
  const auto [found, is_new] = sites_.try_emplace(name);
  Site& site = found->second;
  if (!is_new) return site;
  // What the next backtrace needs.
  site.kept[register_offset(x86::RSP)].bytes = ALL_BYTES;
  for (const CallFrame& frame : std::span(frames).first(frames.size() - 1)) {
    site.kept[static_cast<WordOffset>(frame.base - 8)].bytes = ALL_BYTES;
    if (frame.frame_pointer_source != 0)
      site.kept[static_cast<WordOffset>(frame.frame_pointer_source)].bytes = ALL_BYTES;
  }
  site.frames = std::move(frames);
  return site;
}

const Layout& Liveness::make_layout(Site& site, const x86::AddressSpace& space) {
  const std::lock_guard lock(mutex);
  if (site.layout != nullptr) return *site.layout;
  Layout& layout = layouts_.emplace_back(Layout{&site});
  for (const auto& [offset, kept] : site.kept) {
    const WordOffset begin = offset & -GRANULE;
    if (layout.pieces.empty() || layout.pieces.back().offset != begin)
      layout.pieces.push_back({begin, marks_offset(begin)});
    const auto word = static_cast<std::size_t>(offset - begin) / 8;
    std::uint64_t value = 0;
    std::memcpy(&value, space.at(offset), sizeof value);
    layout.pieces.back().kept[word] = kept.bytes;
    layout.pieces.back().usual[word] = value & kept.bytes;
  }
  site.layout = &layout;
  return layout;
}

void Liveness::keep(std::span<const UsedByte> uses) {
  const std::lock_guard lock(mutex);
  std::set<std::pair<Site*, WordOffset>> pages;
  for (const UsedByte& use : uses) {
    Site::Kept& kept = use.site->kept[use.word];
    const std::uint64_t byte = std::uint64_t{0xFF} << 8 * use.byte;
    if ((kept.bytes & byte) != 0) continue;
    kept.bytes |= byte;
    if (kept.line == 0) kept.line = use.line;
    use.site->layout = nullptr;
    ++revision_;
    if (use.word < 0) continue;
    if (pages.emplace(use.site, use.word / LESSON_PAGE).second)
      ++use.site->lessons_by_page[use.word / LESSON_PAGE];
    keep_neighbours(*use.site, use.word, use.line);
  }
}

// A board in an array would be learnt one square at a time. So where many replays have each found
// new bytes in one page, ever wider pieces are kept. To keep more is always sound.
void Liveness::keep_neighbours(Site& site, WordOffset word, int line) {
  constexpr int FEW_LESSONS = 24;
  constexpr int LESSONS_PER_DOUBLING = 4;
  const int lessons = site.lessons_by_page[word / LESSON_PAGE];
  if (lessons <= FEW_LESSONS) return;
  const int width =
      std::min(LESSON_PAGE, 8 << std::min((lessons - FEW_LESSONS) / LESSONS_PER_DOUBLING, 9));
  const x86::Address stack_pointer = site.frames.front().stack_pointer;
  for (WordOffset next = word / width * width; next < word / width * width + width; next += 8) {
    const auto address = static_cast<x86::Address>(next);
    if (address >= stack_pointer || is_written_.contains(address / GRANULE * GRANULE))
      site.kept.try_emplace(next, Site::Kept{0, line}).first->second.bytes = ALL_BYTES;
  }
}

}  // namespace kinghunt
