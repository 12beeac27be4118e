// What users wait on when they bring a strategy of their own, and before that on the build.
#include <fmt/format.h>

#include "tests/benchmark/measure.hpp"
#include "verifier/system/files.hpp"

namespace kinghunt::bench {
namespace {

// The starter with the rule that the tutorial adds to it.
std::string mended_starter() {
  const std::string tutorial = read_file(test::source_path("docs/tutorial.md"));
  const std::string opening = "```cpp\n";
  const std::size_t rule = tutorial.find(opening) + opening.size();
  std::string starter = read_file(test::source_path("strategy/starter.cpp"));
  return starter.insert(starter.find("  // A fence is"),
                        tutorial.substr(rule, tutorial.find("```", rule) - rule));
}

// The simple strategy, with a memory that it never reads. So it has the same states and moves.
std::string simple_remembering_king() {
  return "#include \"kinghunt.hpp\"\n#define play play_simple\n" +
         read_file(test::source_path("strategy/builtin/simple.cpp")) + R"(
#undef play
struct Memory { Square king; };
Decision play(const Position& p, Memory& memory) {
  const Decision decision = play_simple(p);
  memory.king = after(p, decision.move).king;
  return decision;
}
)";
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
  const Measured cached = bench.prove({"mended.cpp"}, bench.radius);
  print_run("mended starter, cached", cached);
  print_figure("time", cached.seconds, "s", {{Target::AT_MOST, 2.5}});
}

void memory_rows(const Bench& bench) {
  bench.box.write("mindful.cpp", simple_remembering_king());
  static_cast<void>(bench.prove({"mindful.cpp"}, 1));  // Fills the cache.
  const Measured run = bench.prove({"mindful.cpp"}, bench.radius);
  print_run("simple, remembering the king's square", run);
  const auto states = static_cast<double>(states_in_proof("simple", bench.radius));
  print_figure("peak memory for each state", run.peak_bytes / states, "bytes",
               {{Target::AT_MOST, 24}});
}

// The games of a strategy that chases Black for ever hardly meet.
void chaser_rows(const Bench& bench) {
  const Measured run = bench.count_losses(fixture("reports/careless.cpp"), bench.radius);
  print_run("--all on a chasing strategy, cold cache", run);
  print_figure("time", run.seconds, "s", {{Target::AT_MOST, 15}});
  print_figure("peak memory", run.peak_bytes / MIB, "MiB", {{Target::AT_MOST, 1024}});
}

void show_rows(const Bench& bench) {
  print_run("show, with the kings 50 apart",
            bench.run({test::program_path(), "show", "0 0 1 3 2 5 50 20"}));
}

void build_rows(const Bench& bench) {
  // Neither an outer make nor a compiler cache may help.
  const Measured run = bench.run({"env", "-u", "MAKEFLAGS", "CCACHE_DISABLE=1", "make", "-C",
                                  test::source_path(""), fmt::format("JOBS={}", THREADS),
                                  "SETUP=no", "BUILD=" + bench.box.path("build").string()});
  print_run("make, in an empty build folder", run);
  print_figure("time", run.seconds, "s", {{Target::AT_MOST, 43}});
}

}  // namespace kinghunt::bench
