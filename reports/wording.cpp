#include "reports/wording.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "reports/coverage_wording.hpp"
#include "reports/notation.hpp"
#include "reports/text.hpp"

namespace kinghunt {
namespace {

std::string moves_text(int moves) { return counted(static_cast<std::uint64_t>(moves), "move"); }

std::string shard_name(const Shard& shard) {
  return fmt::format("shard {}/{}", shard.index, shard.count);
}

std::uint64_t starts_searched(const Result& result) {
  return result.tally.won() + result.tally.lost();
}

bool counted_every_start(const Result& result) {
  return starts_searched(result) == result.total_starts;
}

bool counts_losses(const Result& result) {
  return result.counts_all && !result.start && has_counts(result) && result.tally.lost() != 0;
}

void add_start_facts(const Result& result, std::vector<Fact>& all) {
  const Tally& tally = result.tally;
  const bool cut_short = result.verdict == Verdict::REFUTED && !result.counts_all;
  all.push_back({"Starts won", with_commas(tally.won()),
                 fmt::format("of {}{}", with_commas(result.total_starts),
                             cut_short ? ", before the search stopped" : "")});
  if (counts_losses(result)) {
    const std::uint64_t searched = starts_searched(result);
    all.push_back({"Starts lost", with_commas(tally.lost()),
                   percent(tally.lost(), searched) +
                       (counted_every_start(result)
                            ? " of all"
                            : fmt::format(" of the {} searched", with_commas(searched)))});
  }
  if (result.verdict != Verdict::PROVED && result.proved_radius != 0) {
    all.push_back({"Holds up to", fmt::format("radius {}", result.proved_radius),
                   fmt::format("of {}", result.radius)});
  }
  if (tally.won() == 0 || cut_short) return;
  const bool whole = is_whole_proof(result);
  const std::string from = tally.longest ? "from " + to_text(tally.longest->game.start) : "";
  constexpr const char* PARTIAL = "only over the starts won";
  all.push_back({"Longest mate", moves_text(tally.longest_mate()),
                 whole ? from : fmt::format("{}{}{}", PARTIAL, from.empty() ? "" : ", ", from)});
  all.push_back({"Mean mate", fmt::format("{:.2f} moves", tally.mean_mate()),
                 whole ? "against the best defence" : PARTIAL});
}

Fact longest_seen_fact(const Result& result) {
  const int longest = longest_seen(result);
  const std::optional<Game>& game = result.run.longest_game;
  return {"Longest seen", moves_text(longest),
          game && std::ssize(game->moves) == longest ? "from " + to_text(game->start)
                                                     : "in any game of this run"};
}

Fact line_fact(const Result& result) {
  constexpr std::size_t MOST_NAMED = 8;
  const std::map<int, bool>& lines = result.tally.lines;
  const auto reached = std::ranges::count_if(lines, [](const auto& line) { return line.second; });
  Fact fact{"Lines reached", fmt::format("{} of {}", reached, lines.size())};
  std::vector<std::string> ranges;
  for (const LineRange range : unreached_lines(result)) ranges.push_back(to_text(range));
  if (ranges.size() > MOST_NAMED) {
    ranges.resize(MOST_NAMED);
    ranges.emplace_back("...");
  }
  if (!ranges.empty()) {
    fact.detail = fmt::format("{}: {}", unreached_line_label(result), fmt::join(ranges, ", "));
  }
  return fact;
}

std::string what_was_checked(const Result& result) {
  if (checked_nothing(result)) return "Nothing was checked: the run ended before its first game.";
  const std::uint64_t won = result.tally.won();
  if (won == 0) return "No start was checked against every defence.";
  return fmt::format("Checked against every defence: {} ({} of all){}.", counted(won, "start"),
                     percent(won, result.total_starts),
                     result.proved_radius == 0 ? ""
                                               : fmt::format(", with every start within radius {}",
                                                             result.proved_radius));
}

// After a proof for the contest's whole range, no longer game exists.
bool nears_move_limit(const Result& result) {
  const bool settled = result.verdict == Verdict::REFUTED ||
                       (is_whole_proof(result) && result.radius >= CONTEST_RADIUS);
  return !settled && 10 * longest_seen(result) >= 9 * result.max_moves;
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
    if (!std::ranges::contains(kinds, group.example.kind)) continue;
    return {std::move(name), Standing::FAILS, cause_text(result, group.example), &group.example};
  }
  if (result.verdict == Verdict::PROVED) return {std::move(name), Standing::HOLDS};
  const char* why = result.verdict == Verdict::REFUTED      ? "play stops at another failure"
                    : result.verdict == Verdict::INCOMPLETE ? "the run is incomplete"
                                                            : "this is one shard only";
  return {std::move(name), Standing::OPEN, fmt::format("Not established: {}.", why)};
}

}  // namespace

std::string subject(const Result& result) {
  const bool own_loss = result.verdict == Verdict::REFUTED && !counts_losses(result);
  return (result.player.certified && !own_loss ? "the submission of " : "") + result.player.name;
}

bool has_counts(const Result& result) {
  return result.tally.won() != 0 || (result.counts_all && !result.tally.king_offsets.empty());
}

bool checked_nothing(const Result& result) {
  return result.verdict == Verdict::INCOMPLETE && longest_seen(result) == 0 &&
         result.run.moves_played == 0;
}

std::string finding(const Result& result) {
  const std::string total = with_commas(result.total_starts);
  const std::string from = result.start ? " from the start " + to_text(*result.start) : "";
  if (result.verdict == Verdict::PROVED) {
    return result.start ? fmt::format("mates{}.", from)
                        : fmt::format("mates from all {} starts.", total);
  }
  if (result.verdict == Verdict::SHARD_HOLDS && result.shard) {
    return fmt::format("mates from every start of {}.", shard_name(*result.shard));
  }
  if (checked_nothing(result)) return fmt::format("was not checked{}.", from);
  if (result.verdict != Verdict::REFUTED) {
    return fmt::format("showed no failure{}, but has no proof.", from);
  }
  if (!counts_losses(result)) return fmt::format("does not always mate{}.", from);
  return fmt::format("loses from {}{} of {} starts.",
                     counted_every_start(result) ? "" : "at least ",
                     with_commas(result.tally.lost()), total);
}

std::string claim(const Result& result) {
  const char* opening = result.verdict == Verdict::PROVED    ? "From"
                        : result.verdict == Verdict::REFUTED ? "It is false that from"
                                                             : "It remains to be shown that from";
  return fmt::format(
      "{} {}, against every defence, each White move is legal, no rook can be taken, there is no "
      "stalemate, and mate comes within {}.",
      opening,
      result.start ? "this one start"
                   : fmt::format("every legal start within radius {}", result.radius),
      moves_text(result.max_moves));
}

std::string auditor(const Result& result) {
  const bool is_strategy = result.player.kind == PlayerKind::STRATEGY && !result.player.certified;
  return is_strategy ? "independent checker" : "search with noise in unused memory";
}

std::string cause_text(const Result& result, const Counterexample& example) {
  if (example.line == 0) return example.cause;
  return fmt::format("{} Line {} of {} printed the last move.", example.cause, example.line,
                     result.player.name);
}

std::string replay_command(const Game& game, const Player& player, int max_moves) {
  std::vector<std::string> words{"kinghunt", "replay", "--start", to_text(game.start)};
  std::vector<std::string> steps(game.replies.size());
  std::ranges::transform(game.replies, steps.begin(), step_text);
  if (!steps.empty())
    words.insert(words.end(), {"--replies", fmt::to_string(fmt::join(steps, ", "))});
  if (max_moves != CONTEST_MOVE_LIMIT) {
    words.insert(words.end(), {"--max-moves", std::to_string(max_moves)});
  }
  if (!player.command.empty()) {
    words.emplace_back("--");
    words.append_range(player.command);
  } else if (!player.name.empty()) {
    words.insert(words.end(), {"--player", player.name});
  }
  return shell_command(words);
}

std::vector<std::string> notes(const Result& result) {
  std::vector<std::string> all;
  if (!result.reason.empty()) {
    all.push_back(fmt::format(
        "{}: {}{}", result.verdict == Verdict::REFUTED ? "The counts are partial" : "Reason",
        result.reason, result.reason.ends_with('.') ? "" : "."));
  }
  if (result.verdict == Verdict::INCOMPLETE) all.push_back(what_was_checked(result));
  if (nears_move_limit(result)) {
    all.push_back(fmt::format(
        "Warning: a game lasted {}, close to the limit of {}. Another game may exceed it.",
        moves_text(longest_seen(result)), result.max_moves));
  }
  if (result.player.certified) {
    all.push_back(fmt::format(
        result.verdict == Verdict::REFUTED
            ? fmt::runtime("{} itself loses each game shown. The counts are of its submission.")
            : fmt::runtime(
                  "This is about the submission only. It proves nothing about {} on its own."),
        result.player.name));
  }
  if (result.shard) {
    all.push_back(
        fmt::format("This is {}. Join the shards with kinghunt merge.", shard_name(*result.shard)));
  }
  all.append_range(result.run.notes);
  all.append_range(result.notes);
  return all;
}

std::vector<Fact> facts(const Result& result) {
  std::vector<Fact> all;
  if (result.start && result.verdict == Verdict::PROVED) {
    all.push_back({"Longest mate", moves_text(result.tally.longest_mate()),
                   "from this start only, against the best defence"});
  } else if (!result.start && has_counts(result)) {
    add_start_facts(result, all);
  }
  if (result.verdict == Verdict::INCOMPLETE && longest_seen(result) != 0) {
    all.push_back(longest_seen_fact(result));
  }
  if (has_rule_coverage(result)) all.push_back(rule_fact(result));
  if (!result.tally.lines.empty()) all.push_back(line_fact(result));
  if (result.audited) all.push_back({"Audit", "confirmed", "by the " + auditor(result)});
  const Run& run = result.run;
  all.push_back(
      {"Time", duration_text(run.seconds),
       fmt::format("{}, {} MiB", counted(static_cast<std::uint64_t>(run.threads), "thread"),
                   with_commas(run.peak_memory_bytes >> 20))});
  if (run.proof_seconds && result.verdict == Verdict::INCOMPLETE) {
    all.push_back({"Whole proof", duration_text(*run.proof_seconds), "estimated, at this speed"});
  }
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
  if (!counts_losses(result)) return groups;
  for (const FailureGroup& group : result.tally.failures) groups.push_back(&group);
  std::ranges::sort(groups, [](const FailureGroup* a, const FailureGroup* b) {
    return std::pair(b->starts, a->rank) < std::pair(a->starts, b->rank);
  });
  return groups;
}

std::string share_of(const Result& result, const FailureGroup& group) {
  return percent(group.starts, starts_searched(result));
}

}  // namespace kinghunt
