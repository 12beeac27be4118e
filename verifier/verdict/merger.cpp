#include "verifier/verdict/merger.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <limits>

#include "reports/input_error.hpp"
#include "reports/text.hpp"
#include "verifier/verdict/next_steps.hpp"

namespace kinghunt {
namespace {

constexpr std::size_t MOST_NAMED_SHARDS = 8;

// A file is known by its content, as its path may differ between machines.
bool same_source(const Player& a, const Player& b) {
  return a.kind == b.kind && a.sha256 == b.sha256 && (!a.sha256.empty() || a.name == b.name);
}

bool same_build(const Player& a, const Player& b) {
  return a.submission_sha256 == b.submission_sha256 &&
         std::ranges::equal(a.rules, b.rules, {}, &Rule::name, &Rule::name);
}

bool is_within_range(const Result& result) {
  return std::ranges::contains(result.notes, WITHIN_RANGE_NOTE);
}

void add_new_notes(std::vector<std::string>& notes, const std::vector<std::string>& added) {
  for (const std::string& note : added) {
    if (!std::ranges::contains(notes, note)) notes.push_back(note);
  }
}

Rank first_failure(const Tally& tally) {
  return tally.failures.empty() ? std::numeric_limits<Rank>::max() : tally.failures.front().rank;
}

// Without --all, a single run goes no further than its first failing shell.
void stop_at_first_failure(std::vector<Shell>& shells) {
  const auto failing = std::ranges::find_if(
      shells, [](const Shell& shell) { return !shell.tally.failures.empty(); });
  if (failing == shells.end()) return;
  failing->finished = false;
  shells.erase(failing + 1, shells.end());
}

}  // namespace

void Merger::add(const std::string& name, const Result& part) {
  if (!part.shard) throw InputError(name + " is not a shard: it was run without --shard");
  if (seen_.empty()) {
    begin(part, *part.shard);
  } else {
    refuse_other_proof(name, part, *part.shard);
  }
  const auto [entry, is_new] = seen_.try_emplace(part.shard->index, Seen{name, part.reason});
  if (!is_new) {
    throw InputError(fmt::format("{} is a duplicate of {}: both are shard {}/{}", name,
                                 entry->second.name, entry->first, count_));
  }
  if (!part.shells.empty() && (!searched_ || entry == seen_.begin())) whole_.player = part.player;
  if (!part.shells.empty()) build_ = part.shard->build;
  searched_ = searched_ || !part.shells.empty();
  add_shells(part);
  add_run(part.run);
  add_new_notes(whole_.notes, part.notes);
}

Result Merger::finish() {
  whole_.reason = shortfall();
  for (Shell& shell : shells_) shell.finished = shell.finished && std::ssize(seen_) == count_;
  if (!whole_.counts_all) stop_at_first_failure(shells_);
  std::ranges::sort(whole_.notes);
  if (!whole_.player.rules.empty() && count_ > 1) {
    whole_.notes.emplace_back(
        "Rule counts are summed over shards, so a later position that several shards reach "
        "counts once for each.");
  }
  whole_.run.notes.push_back(
      fmt::format("Merged from {}. The time is their sum; memory and threads are their greatest.",
                  counted(seen_.size(), "shard")));
  conclude(whole_, std::move(shells_));
  if (const int index = first_unfinished(); index != 0 && whole_.verdict == Verdict::INCOMPLETE)
    whole_.run.next_steps = steps_after_merge(whole_, {.index = index, .count = count_});
  return whole_;
}

void Merger::begin(const Result& part, const Shard& shard) {
  whole_ = {.player = part.player,
            .radius = part.radius,
            .max_moves = part.max_moves,
            .counts_all = part.counts_all,
            .total_starts = part.total_starts,
            .run = {.host = part.run.host}};
  count_ = shard.count;
  split_ = shard.split;
  shells_.assign(static_cast<std::size_t>(part.radius), {.finished = true});
}

void Merger::refuse_other_proof(const std::string& name, const Result& part,
                                const Shard& shard) const {
  const auto refuse = [&](const std::string& difference) {
    throw InputError(fmt::format("{} does not belong with {}: {}", name, seen_.begin()->second.name,
                                 difference));
  };
  const auto match = [&](const char* setting, int its, int ours) {
    if (its != ours) refuse(fmt::format("its {} is {}, not {}", setting, its, ours));
  };
  if (!same_source(part.player, whole_.player)) refuse("it is of another player");
  if (part.player.certified != whole_.player.certified)
    refuse("one is from certify and the other from verify");
  if (is_within_range(part) != is_within_range(whole_))
    refuse("their submissions differ; run every shard with --within-range");
  if (shard.split != split_) refuse("another version of kinghunt chose its starts");
  // A shard that was stopped while compiling has no shells, and cannot tell its build.
  if (searched_ && !part.shells.empty() &&
      (!same_build(part.player, whole_.player) || shard.build != build_)) {
    refuse("it is of another build of the player; a header, the compiler or its flags differ");
  }
  match("radius", part.radius, whole_.radius);
  match("move limit", part.max_moves, whole_.max_moves);
  match("number of shards", shard.count, count_);
  if (part.counts_all != whole_.counts_all) refuse("only one of them was run with --all");
}

void Merger::add_shells(const Result& part) {
  for (std::size_t i = 0; i < shells_.size(); ++i) {
    Shell& sum = shells_[i];
    sum.finished = sum.finished && i < part.shells.size() && part.shells[i].finished;
    if (i >= part.shells.size()) continue;
    const Tally& added = part.shells[i].tally;
    // A hunt counts nothing, and every shard's hunt may find the same start.
    const bool counted = whole_.counts_all && !added.king_offsets.empty();
    if (counted || (added.failures.empty() && sum.tally.failures.empty())) {
      sum.tally.add(added);
    } else if (first_failure(added) < first_failure(sum.tally)) {
      sum.tally = added;  // Like a single run, keep nothing of the shell but its first failure.
    }
  }
}

void Merger::add_run(const Run& run) {
  Run& sum = whole_.run;
  sum.seconds += run.seconds;
  sum.moves_played += run.moves_played;
  sum.peak_memory_bytes = std::max(sum.peak_memory_bytes, run.peak_memory_bytes);
  sum.threads = std::max(sum.threads, run.threads);
  if (run.longest_seen > sum.longest_seen) sum.longest_game = run.longest_game;
  sum.longest_seen = std::max(sum.longest_seen, run.longest_seen);
  if (sum.host != run.host) sum.host = "several";
}

int Merger::first_unfinished() const {
  for (int index = 1; index <= count_; ++index) {
    if (!seen_.contains(index) || !seen_.at(index).reason.empty()) return index;
  }
  return 0;
}

std::string Merger::shortfall() const {
  const std::size_t absent = static_cast<std::size_t>(count_) - seen_.size();
  std::vector<int> named;
  for (int index = 1; named.size() < std::min(absent, MOST_NAMED_SHARDS); ++index) {
    if (!seen_.contains(index)) named.push_back(index);
  }
  if (absent == 1) return fmt::format("shard {}/{} is missing", named.front(), count_);
  if (absent > 1) {
    return fmt::format("{} of {} shards are missing ({}{})", absent, count_, fmt::join(named, ", "),
                       absent > named.size() ? ", ..." : "");
  }
  for (const auto& [index, shard] : seen_) {
    if (shard.reason.empty()) continue;
    return fmt::format("shard {}/{} is incomplete: {}", index, count_, shard.reason);
  }
  return "";
}

}  // namespace kinghunt
