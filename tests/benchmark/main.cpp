// `make bench`. Exits 1 if a run goes wrong. A missed target is only printed, as timings vary.
#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cstdio>

#include "tests/benchmark/measure.hpp"

using namespace kinghunt::bench;

namespace {

struct Group {
  std::string name;
  std::function<void(const Bench&)> rows;
};

auto for_both(void (*rows)(const Bench&, const std::string&)) {
  return [rows](const Bench& bench) {
    for (const char* strategy : {"best", "simple"}) {
      fmt::print(" {}\n", strategy);
      rows(bench, strategy);
    }
  };
}

}  // namespace

int main(int argc, char** argv) {
  const std::vector<Group> groups{{"proof", for_both(proof_rows)},
                                  {"calls", for_both(call_rows)},
                                  {"scale", for_both(scale_rows)},
                                  {"spin", for_both(spin_rows)},
                                  {"plain", for_both(plain_rows)},
                                  {"file", for_both(file_rows)},
                                  {"audit", for_both(audit_rows)},
                                  {"starter", starter_rows},
                                  {"memory", memory_rows},
                                  {"chaser", chaser_rows},
                                  {"show", show_rows},
                                  {"program", program_rows},
                                  {"certify", certify_rows},
                                  {"grade", grade_rows},
                                  {"hunt", hunt_rows},
                                  {"defender", defender_rows},
                                  {"build", build_rows}};
  std::vector<std::string> chosen;
  chosen.reserve(groups.size());
  for (const Group& group : groups) chosen.push_back(group.name);
  int radius = FULL_RADIUS;

  CLI::App app("Times kinghunt against its rivals and its targets");
  app.add_option("groups", chosen, "Groups of rows (all)")
      ->check(CLI::IsMember(std::vector(chosen)));
  app.add_option("--radius", radius, "Smaller for a quick look")->check(CLI::Range(2, FULL_RADIUS));
  CLI11_PARSE(app, argc, argv);

  std::setvbuf(stdout, nullptr, _IOLBF, 0);
  fmt::print("Radius {}, {} threads. Targets are for radius {} on two idle cores.\n", radius,
             THREADS, FULL_RADIUS);
  const Bench bench(radius);
  int exit_code = 0;
  for (const Group& group : groups) {
    if (!std::ranges::contains(chosen, group.name)) continue;
    fmt::print("\n{}\n", group.name);
    try {
      group.rows(bench);
    } catch (const std::exception& error) {
      fmt::print("  FAILED: {}\n", error.what());
      exit_code = 1;
    }
  }
  return exit_code;
}
