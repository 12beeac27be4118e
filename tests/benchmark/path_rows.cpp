// What users wait on when they bring a player of their own.
#include <fmt/format.h>

#include <algorithm>

#include "tests/benchmark/measure.hpp"
#include "verifier/search/start_count.hpp"
#include "verifier/system/files.hpp"

namespace kinghunt::bench {
namespace {

std::string fixture(const std::string& name) { return test::source_path("tests/fixtures/" + name); }

// The starter with the rule that the tutorial adds to it.
std::string mended_starter() {
  const std::string tutorial = read_file(test::source_path("docs/tutorial.md"));
  const std::string opening = "```cpp\n";
  const std::size_t rule = tutorial.find(opening) + opening.size();
  std::string starter = read_file(test::source_path("strategy/starter.cpp"));
  return starter.insert(starter.find("  // A fence is"),
                        tutorial.substr(rule, tutorial.find("```", rule) - rule));
}

Measured count_losses(const Bench& bench, const std::string& player, int radius) {
  Measured run = bench.verify({player, "--all", "--radius", std::to_string(radius)}, 1);
  require(run.result.tally.won() + run.result.tally.lost() == count_starts(radius),
          "--all leaves out starts: " + run.result.reason);
  return run;
}

void print_rate(const Bench& bench, const std::string& program, int radius,
                std::optional<Target> target = {}) {
  radius = std::min(bench.radius, radius);
  const Measured proof = bench.prove({fixture("programs/" + program)}, radius);
  print_run(fmt::format("{} at radius {}", program, radius), proof);
  print_figure("moves a second",
               static_cast<double>(proof.result.run.moves_played) / proof.seconds / 1e6, "million",
               target);
}

}  // namespace

void file_rows(const Bench& bench, const std::string& strategy) {
  bench.box.write("copy.cpp",
                  read_file(test::source_path("strategy/builtin/" + strategy + ".cpp")));
  const Job prove_copy = [&] { return bench.prove({"copy.cpp"}, bench.radius); };
  bench.empty_cache();
  print_run("copy as a file, cold cache", prove_copy());
  const auto runs = medians({prove_copy, [&] { return bench.prove({strategy}, bench.radius); }}, 3);
  print_run("copy as a file, cached", runs[0]);
  print_run("built in", runs[1]);
  print_figure("cached / built in", runs[0].seconds / runs[1].seconds, "times",
               {{Target::AT_MOST, 1.25}});
}

void starter_rows(const Bench& bench) {
  const Job refute_starter = [&] {
    bench.empty_cache();
    return bench.verify({test::source_path("strategy/starter.cpp")}, 1);
  };
  const Measured refuted = medians({refute_starter}, 3)[0];
  print_run("first counterexample, cold cache", refuted);
  print_figure("time", refuted.seconds, "s", {{Target::AT_MOST, 2}});

  bench.box.write("mended.cpp", mended_starter());
  print_run("mended starter (has memory), cold cache", bench.prove({"mended.cpp"}, bench.radius));
  print_run("mended starter, cached", bench.prove({"mended.cpp"}, bench.radius));
  // It chases Black for ever, so its games hardly meet and the full radius takes gigabytes.
  const int radius = std::min(bench.radius, 5);
  print_run(fmt::format("--all on a chasing strategy at radius {}, cold", radius),
            count_losses(bench, fixture("reports/careless.cpp"), radius));
}

void program_rows(const Bench& bench) {
  const std::string winner = fixture("programs/relative.cpp");
  print_run("relative.cpp at radius 1, cold cache", bench.prove({winner}, 1));
  print_rate(bench, "relative.cpp", 5, {{Target::AT_LEAST, 10}});
  const int radius = std::min(bench.radius, 4);
  const Measured tight = bench.prove({winner, "--memory-limit", "48M"}, radius);
  print_run(fmt::format("at radius {} with --memory-limit 48M", radius), tight);
  print_figure("peak memory", tight.peak_bytes / MIB, "MiB", {{Target::AT_MOST, 48}});
  print_run("candidates.cpp at radius 1, cold cache",
            bench.prove({fixture("programs/candidates.cpp")}, 1));
  print_rate(bench, "candidates.cpp", 2);
  print_run("--all on lines.cpp at radius 2, cold cache",
            count_losses(bench, fixture("programs/lines.cpp"), 2));
}

void hunt_rows(const Bench& bench) {
  const Job hunt = [&] { return bench.verify({fixture("processes/rare_ending.py")}, 1); };
  print_run("counterexample to rare_ending.py", medians({hunt}, 3)[0]);
}

}  // namespace kinghunt::bench
