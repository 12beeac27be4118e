// The proof of a built-in strategy, against its own calls, itself and a plain search.
#include <fmt/format.h>

#include <chrono>

#include "tests/benchmark/measure.hpp"
#include "verifier/players/strategy/builtin.hpp"
#include "verifier/players/strategy/oriented_starts.hpp"
#include "verifier/players/strategy/strategy_player.hpp"
#include "verifier/search/start_count.hpp"
#include "verifier/verdict/attempt.hpp"

namespace kinghunt::bench {
namespace {

Measured search_plainly(const Bench& bench, const std::string& strategy, int radius) {
  Measured run = bench.run({rival("plain_" + strategy), std::to_string(radius)});
  require(number_before("starts", run.output) == static_cast<double>(count_starts(radius)),
          "the plain search leaves out starts");
  run.peak_bytes = number_before("bytes", run.output);
  return run;
}

double oriented_starts(int radius) {
  const OrientedStarts starts(radius);
  std::uint64_t count = 0;
  for (int shell = 1; shell <= radius; ++shell) {
    for (int chunk = 0; chunk < starts.chunks(shell); ++chunk) {
      starts.for_each(shell, chunk, [&](const Position&, Square, std::uint64_t) { ++count; });
    }
  }
  return static_cast<double>(count);
}

}  // namespace

std::uint64_t states_in_proof(const std::string& strategy, int radius) {
  const Settings settings{.radius = radius, .threads = THREADS};
  const auto builtin = start_builtin(*find_builtin(strategy));
  Result result = open_result({.rules = builtin->rules()}, settings);
  StrategyPlayer player(builtin, UINT64_MAX);
  player.prove(settings, result);
  require(result.verdict == Verdict::PROVED, "the proof fails: " + result.reason);
  std::uint64_t states = 0;
  for (int part = 0; part < Memo::PARTS; ++part) {
    player.memo().for_each(part,
                           [&](const Position&, const StrategyMemory&, Outcome) { ++states; });
  }
  return states;
}

void proof_rows(const Bench& bench, const std::string& strategy) {
  const auto runs = medians({[&] { return bench.prove({strategy}, bench.radius); },
                             [&] { return bench.prove({strategy}, bench.radius, 1); }},
                            3);
  const Measured& proof = runs[0];
  print_run("proof", proof);
  print_figure("peak memory", proof.peak_bytes / MIB, "MiB", {{Target::AT_MOST, 256}});
  print_figure("outside the search (loading, reports, exit)",
               100 * (1 - proof.result.run.seconds / proof.seconds), "%");
  print_run("proof on one thread", runs[1]);
  print_figure("speed-up from two threads", runs[1].seconds / proof.seconds, "times",
               {{Target::AT_LEAST, 1.8}});
}

// A proof on one thread of this process, with a clock around each batch of calls.
void call_rows(const Bench& bench, const std::string& strategy) {
  using Clock = std::chrono::steady_clock;
  static const Module* builtin = nullptr;
  static std::chrono::duration<double> in_calls;
  builtin = find_builtin(strategy);
  Module timed = *builtin;
  timed.play = [](Batch& batch) {
    const Clock::time_point began = Clock::now();
    builtin->play(batch);
    in_calls += Clock::now() - began;
  };
  const std::shared_ptr<Strategy> started = start_builtin(timed);
  in_calls = {};

  const Settings settings{.radius = bench.radius};
  Result result = open_result({.rules = started->rules()}, settings);
  const Clock::time_point began = Clock::now();
  StrategyPlayer(started, UINT64_MAX).prove(settings, result);
  const std::chrono::duration<double> in_all = Clock::now() - began;
  require(result.verdict == Verdict::PROVED, "the proof fails: " + result.reason);

  const auto calls = static_cast<double>(result.run.moves_played);
  print_figure("calls of the strategy", calls / 1e6, "million");
  print_figure("time of a call", in_calls.count() / calls * 1e9, "ns");
  print_figure("proof / its calls", in_all / in_calls, "times");
}

void scale_rows(const Bench& bench, const std::string& strategy) {
  const int wide = bench.radius * 3 / 2;
  const auto runs = medians({[&] { return bench.prove({strategy}, bench.radius); },
                             [&] { return bench.prove({strategy}, wide); }},
                            1);
  print_run("proof", runs[0]);
  print_run(fmt::format("proof at radius {}", wide), runs[1]);
  const double work = oriented_starts(wide) / oriented_starts(bench.radius);
  print_figure("oriented starts", work, "times");
  print_figure("time per oriented start", runs[1].seconds / runs[0].seconds / work, "times",
               {{Target::AT_MOST, 1.5}});
}

void plain_rows(const Bench& bench, const std::string& strategy) {
  constexpr double ENOUGH_SECONDS = 3;
  int radius = 0;
  Measured plain;
  while (radius < bench.radius && plain.seconds < ENOUGH_SECONDS) {
    ++radius;
    plain = search_plainly(bench, strategy, radius);
  }
  const Measured proof = medians({[&] { return bench.prove({strategy}, radius); }})[0];
  require(number_before("moves", plain.output) == proof.result.tally.longest_mate(),
          "the plain search finds another longest mate");
  print_run(fmt::format("plain search at radius {}", radius), plain);
  print_run(fmt::format("proof at radius {}", radius), proof);
  print_figure("plain search / proof", plain.seconds / proof.seconds, "times");
}

void audit_rows(const Bench& bench, const std::string& strategy) {
  const Measured run = bench.prove({strategy, "--audit"}, bench.radius);
  require(run.result.audited, "the proof was not audited");
  print_run("proof with --audit", run);
  print_figure("time", run.seconds, "s", {{Target::AT_MOST, 6}});
}

}  // namespace kinghunt::bench
