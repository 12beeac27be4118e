#include "verifier/verdict/next_steps.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "reports/notation.hpp"
#include "reports/text.hpp"
#include "verifier/toolchain/source_file.hpp"

namespace kinghunt {
namespace {

constexpr double HOUR = 3600;
constexpr double MOST_SHARDS = 10'000;

// A command about the same player and the same claim.
std::string command_for(const char* verb, const Result& result,
                        const std::vector<std::string>& options) {
  const Player& player = result.player;
  std::vector<std::string> words = {"kinghunt", verb};
  if (player.command.empty())
    words.push_back((player.name.starts_with('-') ? "./" : "") + player.name);
  if (result.start) {
    words.insert(words.end(), {"--start", to_text(*result.start)});
  } else if (result.radius != Settings().radius) {
    words.insert(words.end(), {"--radius", std::to_string(result.radius)});
  }
  if (result.max_moves != Settings().max_moves)
    words.insert(words.end(), {"--max-moves", std::to_string(result.max_moves)});
  words.append_range(options);
  if (!player.command.empty()) words.emplace_back("--");
  words.append_range(player.command);
  return shell_command(words);
}

NextStep longer_hunt(const Result& result, const Settings& settings) {
  const double seconds = std::clamp(10 * settings.time_limit.value_or(0), 600.0, 1e9);
  return {"To hunt for longer, with other games",
          command_for("verify", result,
                      {"--time-limit", fmt::format("{:.0f}", seconds), "--seed",
                       std::to_string((settings.seed + 1) % 1'000'000'000)})};
}

std::vector<std::string> options_to_finish(const Settings& settings) {
  std::vector<std::string> options = {"--time-limit", "none"};
  if (settings.counts_all) options.emplace_back("--all");
  if (settings.audit) options.emplace_back("--audit");
  if (const std::optional<Shard>& shard = settings.shard) {
    options.insert(options.end(), {"--shard", fmt::format("{}/{}", shard->index, shard->count)});
  }
  return options;
}

std::string submission_name(const Result& result) {
  return result.player.name.ends_with(".c") ? "submission.c" : "submission.cpp";
}

std::string certify_again(const Result& result, const std::string& output,
                          std::vector<std::string> options) {
  options.insert(options.begin(), {"-o", output});
  if (std::ranges::contains(result.notes, WITHIN_RANGE_NOTE))
    options.emplace_back("--within-range");
  return command_for("certify", result, options);
}

}  // namespace

std::vector<NextStep> steps_after_proof(const Result& result, const Settings& settings) {
  std::vector<NextStep> steps;
  if (is_c_or_cpp(result.player.name) && !result.start) {
    steps.push_back({"To prove a submission that needs far fewer games",
                     command_for("certify", result, {"-o", submission_name(result)})});
  }
  const double hours = result.run.proof_seconds.value_or(HUGE_VAL) / HOUR;
  if (hours > 1) steps.push_back(longer_hunt(result, settings));
  if (hours <= 24 || (result.start && result.run.moves_played != 0)) {
    steps.push_back(
        {"To finish the proof", command_for("verify", result, {"--time-limit", "none"})});
  }
  if (1 < hours && hours <= MOST_SHARDS && !result.start) {
    steps.push_back(
        {"To prove it in parts of about an hour, for kinghunt merge",
         command_for("verify", result, {"--shard", fmt::format("1/{:.0f}", std::ceil(hours))})});
  }
  return steps;
}

std::vector<NextStep> steps_after_hunt(const Result& result, const Settings& settings) {
  return {longer_hunt(result, settings)};
}

std::vector<NextStep> steps_after_certify(const Result& result, const Settings& settings,
                                          const std::string& output, bool was_cut_short) {
  if (!was_cut_short) return {{"To look for a lost game", command_for("verify", result, {})}};
  return {{"To go on from here, with the same --out",
           certify_again(result, output, options_to_finish(settings))}};
}

std::vector<NextStep> steps_after_merge(const Result& result, const Shard& wanted) {
  std::vector<std::string> options = {"--shard", fmt::format("{}/{}", wanted.index, wanted.count),
                                      "--out", fmt::format("shard-{}", wanted.index)};
  if (result.counts_all) options.emplace_back("--all");
  return {{fmt::format("To run shard {}, before merging again", wanted.index),
           result.player.certified ? certify_again(result, submission_name(result), options)
                                   : command_for("verify", result, options)}};
}

std::vector<NextStep> steps_after_stop(const Result& result, const Settings& settings) {
  if (result.player.kind == PlayerKind::PROCESS) return steps_after_hunt(result, settings);
  return {{"To finish the proof", command_for("verify", result, options_to_finish(settings))}};
}

}  // namespace kinghunt
