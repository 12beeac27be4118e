#include "verifier/players/program/divergence.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "strategy/rules.hpp"

namespace kinghunt {
namespace {

constexpr std::size_t SAMPLED_MOVES = 60'000;
constexpr std::size_t SAMPLED_DEPTH = 40;
constexpr std::size_t MAX_NAMED = 3;

using Values = std::map<WordOffset, std::uint64_t>;

Values values_in(const Snapshot& snapshot) {
  Values values;
  for (const Layout::Piece& piece : snapshot.header().layout->pieces) {
    for (std::size_t i = 0; i < piece.kept.size(); ++i) {
      if (piece.kept[i] != 0) values[piece.offset + 8 * static_cast<int>(i)] = piece.usual[i];
    }
  }
  for (const auto [offset, word] : snapshot.changes()) {
    if (const auto value = values.find(static_cast<WordOffset>(offset)); value != values.end())
      value->second = word;
  }
  return values;
}

// Walks the games from some starts, and compares the states that show the same board.
class DivergenceSample {
 public:
  DivergenceSample(ProgramPlayer& player, const StopToken& stop)
      : player_(player), worker_(player), stop_(stop) {}

  std::string run(std::span<const Board> starts) {
    for (const Board& start : starts) {
      ProgramTurn turn{.position = relative(start), .input = start.black};
      visit(turn, start.black);
    }
    if (apart_ * 4 <= boards_.size()) return "";
    std::map<std::string, std::size_t> counts;
    for (const auto& [where, difference] : differences_) {
      std::size_t& count = counts[name(*where.first, where.second, difference.values)];
      count += difference.count;
    }
    std::vector<std::pair<std::string, std::size_t>> ranked(counts.begin(), counts.end());
    std::ranges::stable_sort(ranked, std::greater(), &decltype(ranked)::value_type::second);
    std::vector<std::string> names;
    for (const auto& [variable, count] : ranked) {
      if (names.size() < MAX_NAMED && count * 4 >= ranked.front().second) names.push_back(variable);
    }
    if (names.empty()) return "";
    return fmt::format(
        "Games that reach the same position stay apart, which slows the proof. They differ in {}.",
        fmt::join(names, ", and in "));
  }

 private:
  struct Difference {
    std::size_t count = 0;
    Values values;  // Of one state that had it.
  };

  void visit(ProgramTurn& turn, Square black) {
    if (++moves_ > SAMPLED_MOVES || stop_.requested()) return;
    worker_.play({&turn, 1});
    if (!has_legal_move(turn) || turn.next_failure) return;
    const Position position = after(turn.position, turn.decision.move);
    if (status(position) != Status::PLAYING || !seen_.emplace(turn.key.low).second) return;
    compare(turn.snapshot, place(position, black));
    if (turn.inputs.reply_count() == SAMPLED_DEPTH) return;
    for (const Square step : replies(position)) {
      ProgramTurn next{.previous = &turn, .position = after_reply(position, step), .input = step};
      visit(next, black + step);
    }
  }

  void compare(const Snapshot& state, const Board& b) {
    const Snapshot::Header& header = state.header();
    const auto [first, is_new] = boards_.try_emplace(
        {header.layout, header.overwritten_count, {b.black, b.rook1, b.rook2, b.king}}, state);
    if (is_new) return;
    const Values values = values_in(state);
    const Values others = values_in(first->second);
    // Without call frames, as in Pascal, one site stands for many places in the program.
    const auto returns_elsewhere = [&](const Values::value_type& word) {
      return word.second != others.at(word.first) &&
             x86::STACK.holds(static_cast<x86::Address>(word.first)) &&
             player_.image.executable.is_own_code(word.second);
    };
    if (std::ranges::any_of(values, returns_elsewhere)) return;
    ++apart_;
    for (const auto& [offset, other] : others) {
      const std::uint64_t changed = values.at(offset) ^ other;
      if (changed == 0) continue;
      Difference& difference =
          differences_[{header.layout->site, offset + std::countr_zero(changed) / 8}];
      if (difference.count++ == 0) difference.values = values;
    }
  }

  // A byte of the heap goes by the variable whose pointer comes nearest before it.
  std::string name(const Site& site, WordOffset byte, const Values& values) const {
    const DebugInfo& debug_info = player_.image.debug_info;
    const auto address = static_cast<x86::Address>(byte);
    std::optional<Variable> variable = debug_info.variable_at(address, site.frames);
    const bool in_heap = byte > 0 && !x86::STACK.holds(address) &&
                         player_.image.executable.segment_of(address) == nullptr;
    std::uint64_t nearest = 0;
    for (const auto& [offset, pointer] : values) {
      if (!in_heap || offset < 0 || pointer <= nearest || pointer > address ||
          player_.image.executable.segment_of(pointer) != nullptr ||
          pointer < x86::PROGRAM_MEMORY.begin) {
        continue;
      }
      if (auto owner = debug_info.variable_at(static_cast<x86::Address>(offset), site.frames)) {
        variable = owner;
        nearest = pointer;
      }
    }
    if (variable && variable->line != 0)
      return fmt::format("the variable {} (line {})", variable->name, variable->line);
    if (const x86::Symbol* symbol = player_.image.executable.symbol_at(address)) {
      if (symbol->name == "regions" || symbol->name.starts_with("large_"))  // See allocator.c.
        return "the memory that is allocated";
      return fmt::format("the library's {}", symbol->name);
    }
    const std::lock_guard lock(player_.liveness.mutex);
    const int line = site.kept.at(byte & ~7).line;
    return line != 0 ? fmt::format("a value that line {} uses", line) : "a value inside a library";
  }

  ProgramPlayer& player_;
  ProgramPlayer::Worker worker_;
  const StopToken& stop_;
  std::size_t moves_ = 0;
  std::size_t apart_ = 0;
  std::set<std::uint64_t> seen_;
  std::map<std::tuple<const Layout*, std::uint64_t, std::array<Square, 4>>, Snapshot> boards_;
  std::map<std::pair<const Site*, WordOffset>, Difference> differences_;
};

}  // namespace

std::string explain_divergence(ProgramPlayer& player, std::span<const Board> starts,
                               const StopToken& stop) {
  return DivergenceSample(player, stop).run(starts);
}

}  // namespace kinghunt
