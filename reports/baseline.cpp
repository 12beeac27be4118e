#include "reports/baseline.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "reports/coverage_wording.hpp"
#include "reports/text.hpp"
#include "reports/wording.hpp"

namespace kinghunt {
namespace {

Change compare_longest(int before, int now) {
  return {"Longest mate",
          before == now ? fmt::format("{}, unchanged", now) : fmt::format("{} -> {}", before, now),
          now > before};
}

std::uint64_t total_moves(const Tally& tally) {
  std::uint64_t sum = 0;
  for (const auto& [moves, starts] : tally.mate_lengths) {
    sum += static_cast<std::uint64_t>(moves) * starts;
  }
  return sum;
}

// Both means are over the same starts, so their sums compare them without rounding.
Change compare_mean(const Tally& baseline, const Tally& tally) {
  const std::uint64_t before = total_moves(baseline);
  const std::uint64_t now = total_moves(tally);
  if (before == now) return {"Mean mate", fmt::format("{:.4f}, unchanged", tally.mean_mate())};
  return {
      "Mean mate",
      fmt::format("{:.4f} -> {:.4f} ({} {} over all starts)", baseline.mean_mate(),
                  tally.mean_mate(), counted(now > before ? now - before : before - now, "move"),
                  now > before ? "more" : "fewer"),
      now > before};
}

// Rules are matched by name, since their lines move with every edit.
std::map<std::string, bool> fired_by_name(const Result& result) {
  std::map<std::string, bool> fired;
  for (std::size_t i = 0; i < result.player.rules.size(); ++i) {
    fired[result.player.rules[i].name] |= use_of_rule(result, i).fired != 0;
  }
  return fired;
}

Change compare_rules(const Result& baseline, const Result& result) {
  const std::map<std::string, bool> before = fired_by_name(baseline);
  const std::map<std::string, bool> now = fired_by_name(result);
  std::map<std::string_view, std::vector<std::string>, std::greater<>> names;
  for (const auto& [name, fires] : now) {
    const auto old = before.find(name);
    if (old != before.end() && old->second == fires) continue;
    const char* change = old == before.end() ? "added" : fires ? "now firing" : "stopped firing";
    names[change].push_back('"' + name + '"');
  }
  for (const auto& [name, fired] : before) {
    if (!now.contains(name)) names["removed"].push_back('"' + name + '"');
  }
  std::vector<std::string> parts;
  parts.reserve(names.size());
  for (const auto& [change, rules] : names) {
    parts.push_back(fmt::format("{}: {}", change, fmt::join(rules, ", ")));
  }
  return {"Rules", parts.empty() ? "the same ones fire" : fmt::format("{}", fmt::join(parts, "; ")),
          names.contains("stopped firing")};
}

}  // namespace

Changes compare(const Result& baseline, const Result& result) {
  Changes changes{compare_longest(baseline.tally.longest_mate(), result.tally.longest_mate()),
                  compare_mean(baseline.tally, result.tally)};
  if (!baseline.player.rules.empty() || !result.player.rules.empty())
    changes.push_back(compare_rules(baseline, result));
  return changes;
}

bool any_worse(const Changes& changes) { return std::ranges::any_of(changes, &Change::worse); }

std::string baseline_heading(const Changes& changes) {
  return any_worse(changes) ? "Worse than the baseline" : "No worse than the baseline";
}

std::string_view headline_verdict(const Result& result, const Changes& changes) {
  return any_worse(changes) ? "worse than the baseline" : name_of(result.verdict);
}

}  // namespace kinghunt
