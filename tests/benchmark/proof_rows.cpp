// The proof of a built-in strategy, against the floor, itself and a plain search.
#include <fmt/format.h>

#include "tests/benchmark/measure.hpp"
#include "verifier/players/strategy/oriented_starts.hpp"
#include "verifier/search/start_count.hpp"

namespace kinghunt::bench {
namespace {

Measured run_rival(const Bench& bench, const Command& command, int radius) {
  Measured run = bench.run(command);
  require(number_before("starts", run.output) == static_cast<double>(count_starts(radius)),
          command.front() + " leaves out starts");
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

void proof_rows(const Bench& bench, const std::string& strategy) {
  const Command floor{rival("floor"), strategy, std::to_string(bench.radius),
                      std::to_string(THREADS)};
  const auto runs = medians({[&] { return bench.prove({strategy}, bench.radius); },
                             [&] { return bench.prove({strategy}, bench.radius, 1); },
                             [&] { return run_rival(bench, floor, bench.radius); }});
  const Measured& proof = runs[0];
  print_run("proof", proof);
  print_figure("peak memory", proof.peak_bytes / MIB, "MiB", {{Target::AT_MOST, 256}});
  print_figure("outside the search (loading, reports, exit)",
               100 * (1 - proof.result.run.seconds / proof.seconds), "%");
  print_run("proof on one thread", runs[1]);
  print_figure("speed-up from two threads", runs[1].seconds / proof.seconds, "times",
               {{Target::AT_LEAST, 1.8}});
  print_run("floor", runs[2]);
  print_figure("proof / floor", proof.seconds / runs[2].seconds, "times", {{Target::AT_MOST, 2.5}});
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
    plain = run_rival(bench, {rival("plain_" + strategy), std::to_string(radius)}, radius);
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
  print_figure("time", run.seconds, "s", {{Target::AT_MOST, 60}});
}

}  // namespace kinghunt::bench
