#include "reports/result.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

namespace kinghunt {

std::uint64_t Tally::won() const {
  std::uint64_t sum = 0;
  for (const auto& [moves, starts] : mate_lengths) sum += starts;
  return sum;
}

std::uint64_t Tally::lost() const {
  std::uint64_t sum = 0;
  for (const FailureGroup& group : failures) sum += group.starts;
  return sum;
}

int Tally::longest_mate() const { return mate_lengths.empty() ? 0 : mate_lengths.rbegin()->first; }

double Tally::mean_mate() const {
  double sum = 0;
  for (const auto& [moves, starts] : mate_lengths) sum += moves * static_cast<double>(starts);
  return mate_lengths.empty() ? 0 : sum / static_cast<double>(won());
}

const Counterexample* Tally::counterexample() const {
  return failures.empty() ? nullptr : &failures.front().example;
}

bool is_simpler(const RuleUse& a, const RuleUse& b) {
  const auto order = [](const RuleUse& use) {
    const auto& [rook1, rook2, king] = use.example;
    return std::tuple(use.fired == 0, use.radius,
                      distance(rook1) + distance(rook2) + distance(king), king, rook1, rook2,
                      use.move.piece, use.move.step);
  };
  return order(a) < order(b);
}

namespace {

void add_failure(std::vector<FailureGroup>& groups, const FailureGroup& added) {
  const auto same = std::ranges::find_if(groups, [&](const FailureGroup& group) {
    return group.example.kind == added.example.kind && group.rule == added.rule;
  });
  if (same == groups.end()) {
    groups.push_back(added);
  } else {
    const std::uint64_t starts = same->starts + added.starts;
    if (added.rank < same->rank) *same = added;
    same->starts = starts;
  }
  std::ranges::sort(groups, {}, &FailureGroup::rank);
}

bool is_longer(const LongestGame& a, const LongestGame& b) {
  return std::pair(a.game.moves.size(), b.rank) > std::pair(b.game.moves.size(), a.rank);
}

}  // namespace

void Tally::add(const Tally& other) {
  for (const auto& [moves, starts] : other.mate_lengths) mate_lengths[moves] += starts;
  for (const auto& [offset, added] : other.king_offsets) {
    KingOffset& sum = king_offsets[offset];
    sum = {sum.won + added.won, sum.lost + added.lost,
           std::max(sum.longest_mate, added.longest_mate)};
  }
  if (other.longest && (!longest || is_longer(*other.longest, *longest))) longest = other.longest;
  for (const FailureGroup& group : other.failures) add_failure(failures, group);

  rule_uses.resize(std::max(rule_uses.size(), other.rule_uses.size()));
  for (std::size_t rule = 0; rule < other.rule_uses.size(); ++rule) {
    const std::uint64_t fired = rule_uses[rule].fired + other.rule_uses[rule].fired;
    rule_uses[rule] = std::min(rule_uses[rule], other.rule_uses[rule], is_simpler);
    rule_uses[rule].fired = fired;
  }
  for (const auto& [line, reached] : other.lines) lines[line] |= reached;
}

int longest_seen(const Result& result) {
  int longest = std::max(result.run.longest_seen, result.tally.longest_mate());
  const auto count = [&](const Game& game) {
    longest = std::max(longest, static_cast<int>(game.moves.size()));
  };
  if (result.run.longest_game) count(*result.run.longest_game);
  for (const FailureGroup& group : result.tally.failures) count(group.example.game);
  return longest;
}

bool is_whole_proof(const Result& result) {
  return result.verdict == Verdict::PROVED && !result.start;
}

void conclude(Result& result, std::vector<Shell> shells) {
  Tally& sum = result.tally = {};
  sum.rule_uses.resize(result.player.rules.size());
  int clean_radius = 0;
  bool clean = true;
  for (const Shell& shell : shells) {
    sum.add(shell.tally);
    clean = clean && shell.finished && shell.tally.failures.empty();
    if (clean) ++clean_radius;
  }
  result.proved_radius = result.shard || result.start ? 0 : clean_radius;
  if (result.shard) result.shells = std::move(shells);

  if (!sum.failures.empty()) {
    result.verdict = Verdict::REFUTED;
    return;
  }
  if (result.reason.empty() && result.start && (!clean || clean_radius == 0)) {
    result.reason = "the start was not searched to the end";
  }
  if (result.reason.empty() && !result.start && clean_radius != result.radius) {
    result.reason = fmt::format("radius {} was not searched to the end", clean_radius + 1);
  }
  if (result.reason.empty() && !result.shard && sum.won() != result.total_starts) {
    result.reason =
        fmt::format("the starts won add up to {}, not {}", sum.won(), result.total_starts);
    result.proved_radius = 0;
  }
  const Verdict success = result.shard ? Verdict::SHARD_HOLDS : Verdict::PROVED;
  result.verdict = result.reason.empty() ? success : Verdict::INCOMPLETE;
}

}  // namespace kinghunt
