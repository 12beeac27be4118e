// The proof against SPIN's exhaustive search of rivals/king_hunt.pml.
#include <fmt/format.h>

#include <bit>

#include "tests/benchmark/measure.hpp"

namespace kinghunt::bench {
namespace {

// Making SPIN's verifier is not timed. It gets huge pages, as the memo does.
Measured run_spin(const Bench& bench, const std::string& strategy, std::uint64_t slots) {
  const Command generate{"spin", "-a", test::source_path("tests/benchmark/rivals/king_hunt.pml")};
  const Command compile{"cc",
                        "-O2",
                        "-w",
                        "-DSAFETY",
                        "-DNOFAIR",
                        "-DNOBOUNDCHECK",
                        "-DNOCOMP",
                        "-DNOREDUCE",
                        "-DMEMLIM=8192",
                        "pan.c",
                        rival("libspin_" + strategy + ".a"),
                        "-lstdc++",
                        "-opan"};
  for (const Command& step : {generate, compile}) static_cast<void>(bench.run(step));
  Measured run = bench.run({"env", fmt::format("RADIUS={}", bench.radius),
                            "GLIBC_TUNABLES=glibc.malloc.hugetlb=1", "./pan", "-n", "-m100000",
                            fmt::format("-w{}", std::bit_width(slots))});
  run.peak_bytes = number_before("memory usage (Mbyte)", run.output) * MIB;
  return run;
}

}  // namespace

void spin_rows(const Bench& bench, const std::string& strategy) {
  const std::string refusal = run_spin(bench, "broken", 1 << 20).output;
  require(refusal.contains("White loses"), "SPIN accepts a broken strategy");

  const std::uint64_t states = states_in_proof(strategy, bench.radius);
  const Measured spin = run_spin(bench, strategy, 2 * states);
  // SPIN also stores its initial state.
  require(spin.output.contains("errors: 0") &&
              number_before("states, stored", spin.output) == static_cast<double>(states + 1),
          fmt::format("SPIN does not confirm the proof's {} states:\n{}", states, spin.output));

  const Measured proof = medians({[&] { return bench.prove({strategy}, bench.radius); }}, 3)[0];
  print_run(fmt::format("SPIN, on the same {} states", states), spin);
  print_run("proof", proof);
  print_figure("SPIN / proof", spin.seconds / proof.seconds, "times", {{Target::AT_LEAST, 20}});
}

}  // namespace kinghunt::bench
