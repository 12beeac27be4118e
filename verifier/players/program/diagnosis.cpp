#include "verifier/players/program/diagnosis.hpp"

#include <algorithm>
#include <utility>

#include "verifier/players/program/x86/refusal.hpp"
#include "verifier/players/program/x86/unset_bits.hpp"
#include "verifier/system/errors.hpp"

namespace kinghunt {
namespace {

// Each byte that a read of the game leaves out gets a number. A label has room for one digit of it,
// so the game is replayed once for each digit.
class Labeller {
 public:
  Labeller(x86::Machine& machine, Snapshots& snapshots, const DebugInfo& debug_info)
      : machine_(machine), snapshots_(snapshots), debug_info_(debug_info) {}

  // False when all the digits are known.
  bool begin_pass() {
    if (digit_ != 0 && next_use_ != uses_.size()) disagree();
    digit_ = digit_ == 0 ? 1 : digit_ * x86::MAX_LABEL;
    if (digit_ > 1 && digit_ >= next_number_) return false;
    next_number_ = 0;
    next_use_ = 0;
    spans_.clear();
    return true;
  }

  void label_dead_bytes() {
    Site& site = snapshots_.site();
    for (const Region region : snapshots_.regions()) {
      spans_.push_back({next_number_, &site, region.begin});
      auto kept = site.kept.lower_bound(region.begin);
      for (WordOffset word = region.begin; word < region.end; word += 8, next_number_ += 8) {
        const bool has_kept = kept != site.kept.end() && kept->first == word;
        const std::uint64_t kept_bytes = has_kept ? (kept++)->second.bytes : 0;
        x86::Mark* const marks = machine_.space.at(marks_offset(word));
        for (std::uint64_t i = 0; i < 8; ++i) {
          if (x86::unknown_bits(marks[i]) != 0xFF && (kept_bytes >> 8 * i & 1) == 0)
            marks[i] = static_cast<x86::Mark>(1 + (next_number_ + i) / digit_ % x86::MAX_LABEL);
        }
      }
    }
    snapshots_.discard_unused_stack();
  }

  // The bytes hold their true values, so the game can go on.
  void note_use() {
    // Other marks may be in the way only because a labelled byte hides that they do not matter.
    const auto has_label = [](auto marks) { return std::ranges::any_of(marks, x86::is_label); };
    if (std::ranges::none_of(machine_.kernel.used_marks, has_label)) refuse_unless_labels(machine_);
    const int line =
        digit_ == 1 ? debug_info_.line_in(debug_info_.backtrace(machine_.space, machine_.pc)) : 0;
    for (const std::span<x86::Mark> marks : machine_.kernel.used_marks) {
      for (x86::Mark& mark : marks) {
        if (!x86::is_label(mark)) continue;
        if (digit_ == 1) uses_.push_back({0, line});
        if (next_use_ == uses_.size()) disagree();
        uses_[next_use_++].number += (std::exchange(mark, 0) - 1U) * digit_;
      }
    }
  }

  [[nodiscard]] std::vector<UsedByte> used_bytes() const {
    std::vector<UsedByte> bytes;
    for (const auto [number, line] : uses_) {
      const Span& span =
          *std::prev(std::ranges::upper_bound(spans_, number, {}, &Span::first_number));
      const auto index = static_cast<int>(number - span.first_number);
      bytes.push_back({span.site, span.begin + index / 8 * 8, index % 8, line});
    }
    return bytes;
  }

 private:
  struct Span {
    std::uint64_t first_number;
    Site* site;
    WordOffset begin;
  };
  struct Use {
    std::uint64_t number;
    int line;
  };

  [[noreturn]] static void disagree() {
    throw Contradiction("the program did not repeat itself inside the verifier");
  }

  x86::Machine& machine_;
  Snapshots& snapshots_;
  const DebugInfo& debug_info_;
  std::uint64_t digit_ = 0;  // The value of a 1 in this pass.
  std::uint64_t next_number_ = 0;
  std::vector<Span> spans_;
  std::vector<Use> uses_;
  std::size_t next_use_ = 0;
};

}  // namespace

void refuse_unless_labels(const x86::Machine& machine) {
  for (const std::span<x86::Mark> marks : machine.kernel.used_marks) {
    for (const x86::Mark mark : marks) {
      if (mark == x86::UNSET || x86::is_partly_unset(mark))
        x86::refuse("reads memory that was never set, or was freed");
      if (mark == x86::FROM_CLOCK) throw x86::Refusal("depends on the clock", true);
      if (mark == x86::FROM_CHANCE) throw x86::Refusal("depends on random bytes", true);
      if (mark == x86::FROM_PROCESS)
        throw x86::Refusal("depends on its name, its environment or its limits", true);
    }
  }
}

void learn_live_bytes(x86::Machine& machine, Conversation& conversation, Snapshots& snapshots,
                      Liveness& liveness, const DebugInfo& debug_info, const Replay& replay) {
  const std::lock_guard lock(liveness.mutex);
  // The numbers shift when the game writes somewhere new, so let it do that first.
  conversation.on_marks = [&] {
    refuse_unless_labels(machine);
    return false;
  };
  replay([&] { snapshots.discard_unused_stack(); });

  Labeller labeller(machine, snapshots, debug_info);
  conversation.on_marks = [&] {
    labeller.note_use();
    return true;
  };
  while (labeller.begin_pass()) replay([&] { labeller.label_dead_bytes(); });
  liveness.keep(labeller.used_bytes());
}

}  // namespace kinghunt
