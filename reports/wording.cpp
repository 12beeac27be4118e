#include "reports/wording.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "reports/notation.hpp"
#include "reports/text.hpp"

namespace kinghunt {
namespace {

std::string moves_text(int moves) { return counted(static_cast<std::uint64_t>(moves), "move"); }

std::string shard_name(const Shard& shard) {
  return fmt::format("shard {}/{}", shard.index, shard.count);
}

std::string duration(double seconds) {
  if (seconds < 100) return fmt::format("{:.{}f} s", seconds, seconds < 10 ? 2 : 1);
  return seconds < 6000 ? fmt::format("{:.1f} min", seconds / 60)
                        : fmt::format("{:.1f} h", seconds / 3600);
}

// A hunt, or a search that stops within radius 1, counts no starts.
bool has_counts(const Result& result) {
  return result.tally.won() != 0 || (result.counts_all && result.tally.lost() != 0);
}

bool counted_every_start(const Result& result) {
  return result.tally.won() + result.tally.lost() == result.total_starts;
}

void add_start_facts(const Result& result, std::vector<Fact>& all) {
  const Tally& tally = result.tally;
  const bool cut_short = result.verdict == Verdict::REFUTED && !result.counts_all;
  all.push_back({"Starts won", with_commas(tally.won()),
                 fmt::format("of {}{}", with_commas(result.total_starts),
                             cut_short ? ", before the search stopped" : "")});
  if (result.counts_all && tally.lost() != 0) {
    all.push_back({"Starts lost", with_commas(tally.lost()),
                   fmt::format("{} of all{}", percent(tally.lost(), result.total_starts),
                               counted_every_start(result) ? "" : ", in the part searched")});
  }
  if (result.verdict != Verdict::PROVED && result.proved_radius != 0) {
    all.push_back({"Holds up to", fmt::format("radius {}", result.proved_radius),
                   fmt::format("of {}", result.radius)});
  }
  if (tally.won() == 0 || cut_short) return;
  all.push_back({"Longest mate", moves_text(tally.longest_mate()),
                 tally.longest ? "from " + to_text(tally.longest->game.start) : ""});
  all.push_back(
      {"Mean mate", fmt::format("{:.2f} moves", tally.mean_mate()),
       result.verdict == Verdict::PROVED ? "against the best defence" : "over the starts won"});
}

Fact rule_fact(const Result& result) {
  constexpr std::size_t MOST_NAMED = 5;
  const std::vector<Rule>& rules = result.player.rules;
  std::vector<std::string> silent;
  for (std::size_t i = 0; i < rules.size(); ++i) {
    if (use_of_rule(result, i).fired == 0) silent.push_back('"' + rules[i].name + '"');
  }
  Fact fact{"Rules fired", fmt::format("{} of {}", rules.size() - silent.size(), rules.size())};
  if (silent.size() > MOST_NAMED) {
    fact.detail = fmt::format("{} {}", silent.size(), silent_rule_label(result));
  } else if (!silent.empty()) {
    fact.detail = fmt::format("{}: {}", silent_rule_label(result), fmt::join(silent, ", "));
  }
  return fact;
}

Property property(const Result& result, std::string name, std::initializer_list<Failure> kinds) {
  for (const FailureGroup& group : result.tally.failures) {
    if (std::ranges::count(kinds, group.example.kind) == 0) continue;
    return {std::move(name), Standing::FAILS, group.example.cause, &group.example};
  }
  if (result.verdict == Verdict::PROVED) return {std::move(name), Standing::HOLDS};
  const char* why = result.verdict == Verdict::REFUTED      ? "play stops at another failure"
                    : result.verdict == Verdict::INCOMPLETE ? "the run is incomplete"
                                                            : "this is one shard only";
  return {std::move(name), Standing::OPEN, fmt::format("Not established: {}.", why)};
}

}  // namespace

std::string finding(const Result& result) {
  const std::string total = with_commas(result.total_starts);
  if (result.verdict == Verdict::PROVED) return fmt::format("mates from all {} starts.", total);
  if (result.verdict == Verdict::SHARD_HOLDS && result.shard) {
    return fmt::format("mates from every start of {}.", shard_name(*result.shard));
  }
  if (result.verdict != Verdict::REFUTED) return "showed no failure, but has no proof.";
  if (!result.counts_all) return "does not always mate.";
  return fmt::format("loses from {}{} of {} starts.",
                     counted_every_start(result) ? "" : "at least ",
                     with_commas(result.tally.lost()), total);
}

std::string claim(const Result& result) {
  const char* opening = result.verdict == Verdict::PROVED    ? "From"
                        : result.verdict == Verdict::REFUTED ? "It is false that from"
                                                             : "It remains to be shown that from";
  return fmt::format(
      "{} every legal start within radius {}, against every defence, each White move is legal, no "
      "rook can be taken, there is no stalemate, and mate comes within {}.",
      opening, result.radius, moves_text(result.max_moves));
}

std::vector<std::string> notes(const Result& result) {
  std::vector<std::string> all;
  if (!result.reason.empty()) {
    all.push_back(fmt::format(
        "{}: {}{}", result.verdict == Verdict::REFUTED ? "The counts are partial" : "Reason",
        result.reason, result.reason.ends_with('.') ? "" : "."));
  }
  if (result.shard) {
    all.push_back(
        fmt::format("This is {}. Join the shards with kinghunt merge.", shard_name(*result.shard)));
  }
  all.insert(all.end(), result.notes.begin(), result.notes.end());
  all.insert(all.end(), result.run.notes.begin(), result.run.notes.end());
  return all;
}

std::vector<Fact> facts(const Result& result) {
  std::vector<Fact> all;
  if (has_counts(result)) add_start_facts(result, all);
  if (has_coverage(result)) all.push_back(rule_fact(result));
  if (result.audited) all.push_back({"Audit", "confirmed", "by the independent checker"});
  const Run& run = result.run;
  all.push_back(
      {"Time", duration(run.seconds),
       fmt::format("{}, {} MiB", counted(static_cast<std::uint64_t>(run.threads), "thread"),
                   with_commas(run.peak_memory_bytes >> 20))});
  return all;
}

std::vector<Property> properties(const Result& result) {
  return {
      property(result, "White always answers", {Failure::CRASH, Failure::HANG, Failure::PROTOCOL}),
      property(result, "Every move is legal", {Failure::ILLEGAL_MOVE}),
      property(result, "No rook can be taken", {Failure::ROOK_CAPTURED}),
      property(result, "No stalemate", {Failure::STALEMATE}),
      property(result, "Mate within " + moves_text(result.max_moves),
               {Failure::TOO_LONG, Failure::ENDLESS})};
}

std::vector<const FailureGroup*> counted_failures(const Result& result) {
  std::vector<const FailureGroup*> groups;
  if (!result.counts_all) return groups;
  for (const FailureGroup& group : result.tally.failures) groups.push_back(&group);
  std::ranges::sort(groups, [](const FailureGroup* a, const FailureGroup* b) {
    return std::pair(b->starts, a->rank) < std::pair(a->starts, b->rank);
  });
  return groups;
}

bool has_coverage(const Result& result) {
  return !result.player.rules.empty() && has_counts(result);
}

RuleUse use_of_rule(const Result& result, std::size_t rule) {
  return rule < result.tally.rule_uses.size() ? result.tally.rule_uses[rule] : RuleUse{};
}

std::string_view silent_rule_label(const Result& result) {
  return result.verdict == Verdict::PROVED ? "never fired" : "not seen";
}

}  // namespace kinghunt
