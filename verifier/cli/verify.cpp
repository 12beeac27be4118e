// kinghunt verify: one player's verdict, and its reports.
#include "verifier/cli/verify.hpp"

#include <fmt/format.h>

#include <boost/algorithm/string/predicate.hpp>
#include <boost/algorithm/string/trim.hpp>

#include "reports/input_error.hpp"
#include "reports/notation.hpp"
#include "verifier/cli/commands.hpp"
#include "verifier/cli/publish.hpp"
#include "verifier/referee/random_starts.hpp"
#include "verifier/system/machine.hpp"
#include "verifier/verdict/choice.hpp"

namespace kinghunt {
namespace {

constexpr int MAX_THREADS = 1024;
constexpr int MAX_SHARDS = 10'000;
constexpr std::uint64_t MIN_MEMORY = 32 << 20;

struct VerifyOptions {
  PlayerChoice player;
  Settings settings;
  ReportOptions reports;
};

Shard parse_shard(const std::string& text) {
  if (const std::size_t slash = text.find('/'); slash != std::string::npos) {
    Shard shard{parse_whole(boost::trim_copy(text.substr(0, slash))).value_or(0),
                parse_whole(boost::trim_copy(text.substr(slash + 1))).value_or(0)};
    if (1 <= shard.index && shard.index <= shard.count && shard.count <= MAX_SHARDS) return shard;
  }
  throw InputError(fmt::format("--shard: {} is not I/N with 1 <= I <= N <= {}", text, MAX_SHARDS));
}

std::optional<double> parse_time_limit(const std::string& typed) {
  const std::string text = boost::trim_copy(typed);
  if (boost::iequals(text, "none")) return std::nullopt;
  char* end = nullptr;
  const double seconds = std::strtod(text.c_str(), &end);
  if (*end == '\0' && seconds > 0 && seconds <= 1e9) return seconds;
  throw InputError("--time-limit: give a number of seconds above 0 and up to 1e9, or none");
}

Board parse_start(const std::string& text) try {
  const Board start = parse_board(text);
  require_legal_start(start);
  if (radius_of(start) > MAX_RADIUS)
    throw InputError(fmt::format("coordinates may be at most {} from 0", MAX_RADIUS));
  return start;
} catch (const InputError& error) {
  throw InputError(fmt::format("--start: {}", error.what()));
}

int verify(const VerifyOptions& options) {
  Settings settings = options.settings;
  check_settings(settings);
  if (settings.start) settings.radius = std::max(settings.radius, radius_of(*settings.start));
  settings.stop = stop_on_signals();
  const Publisher publisher(options.reports);
  publisher.expect(settings.radius, settings.max_moves);
  return publisher.publish(verify_player(options.player, settings));
}

}  // namespace

void add_range_options(Subcommand command, Settings& settings) {
  command.option("--radius", "N", settings.radius, "Starts have coordinates within N (10)")
      .whole_number(1, MAX_RADIUS);
  command.move_limit(settings.max_moves);
}

void add_claim_options(Subcommand command, Settings& settings) {
  add_range_options(command, settings);
  command.flag("--all", settings.counts_all, "Go on after a failure and count every losing start");
  command.flag("--audit", settings.audit, "Confirm the proof by a second method");
  command.parsed_option(
      "--shard", "I/N",
      [&settings](const std::string& text) { settings.shard = parse_shard(text); },
      "Search only part I of N, for kinghunt merge");
}

void add_limit_options(Subcommand command, Settings& settings) {
  settings.threads = usable_cores();
  settings.memory_limit = usable_memory() / 2;
  command.option("--threads", "N", settings.threads, "Threads (one per usable core)")
      .whole_number(1, MAX_THREADS);
  command.parsed_option(
      "--time-limit", "SECONDS",
      [&settings](const std::string& text) {
        settings.time_limit = parse_time_limit(text);
        settings.is_unlimited = !settings.time_limit;
      },
      "Stop as incomplete after this long, or none (about 60 to verify a solution)");
  command
      .option("--memory-limit", "SIZE", settings.memory_limit,
              "Such as 512M or 4G (half of the usable memory)")
      .byte_size();
  command.option("--seed", "N", settings.seed, "Seed of a hunt and of sampled starts (1)")
      .whole_number(0, 999'999'999);
}

void check_settings(const Settings& settings) {
  if (settings.start && (settings.counts_all || settings.audit || settings.shard))
    throw InputError("--start verifies one start, so it cannot go with --all, --audit or --shard");
  if (settings.audit && settings.shard)
    throw InputError("--audit checks a whole proof, so it cannot go with --shard");
  if (settings.memory_limit < MIN_MEMORY) throw InputError("--memory-limit: give at least 32M");
}

void add_verify(Subcommand program) {
  Subcommand command = program.add(
      "verify", "Prove that a player always mates, or find a counterexample",
      "  kinghunt verify mine.cpp --audit\n  kinghunt verify --time-limit 60 -- ruby solution.rb");
  VerifyOptions& options = command.runs(verify);
  command.option("player", "", options.player.name,
                 "best (the default), simple, a strategy file or a solution");
  command.takes_command(options.player.command);
  add_claim_options(command, options.settings);
  command.parsed_option(
      "--start", "POSITION",
      [&options](const std::string& text) { options.settings.start = parse_start(text); },
      "Verify only this start: \"BX BY R1X R1Y R2X R2Y KX KY\"");
  add_report_options(command, options.reports);
  add_limit_options(command, options.settings);
}

}  // namespace kinghunt
