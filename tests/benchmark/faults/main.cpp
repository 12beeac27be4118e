// Usage: kinghunt_faults [SECONDS [SEEDS [PART_OF_NAME...]]]
//
// Verifies each rare fault as a user would, and says how soon it is refuted, compiling included. A
// run is interrupted after SECONDS (60) rather than given a time limit, so that it follows the
// default plan.
#include <fmt/format.h>
#include <sys/times.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cstdio>

#include "reports/json.hpp"
#include "reports/notation.hpp"
#include "reports/text.hpp"
#include "tests/benchmark/faults/faults.hpp"
#include "tests/support/sandbox.hpp"

using namespace kinghunt;

namespace {

double children_processor_seconds() {
  tms used{};
  times(&used);
  return static_cast<double>(used.tms_cutime + used.tms_cstime) /
         static_cast<double>(sysconf(_SC_CLK_TCK));
}

// Nothing if the fault is missed.
std::optional<double> seconds_to_refute(const bench::Fault& fault, int cap, int seed) {
  const test::Sandbox box;
  box.write(fault.file, fault.source());
  const double used_before = children_processor_seconds();
  const auto began = std::chrono::steady_clock::now();
  const test::Ran ran = box.run({"timeout", "--preserve-status", "--foreground",
                                 std::to_string(cap), test::program_path(), "verify", fault.file,
                                 "--threads", "2", "--seed", std::to_string(seed)});
  const std::chrono::duration<double> took = std::chrono::steady_clock::now() - began;
  if (ran.exit_code != 1 && ran.exit_code != 3) throw std::runtime_error(ran.out + ran.err);

  const Result result = parse_result(box.read("kinghunt-report/result.json"));
  const Counterexample* lost = result.tally.counterexample();
  fmt::print("{:<34} seed {} {:>5.1f} s ({:>5.1f} s of processor)  {}\n", fault.file, seed,
             took.count(), children_processor_seconds() - used_before,
             lost == nullptr ? "MISSED"
                             : fmt::format("{} after {} replies from {}", name_of(lost->kind),
                                           lost->game.replies.size(), to_text(lost->game.start)));
  return lost == nullptr ? std::nullopt : std::optional(took.count());
}

}  // namespace

int main(int argc, char** argv) try {
  std::setvbuf(stdout, nullptr, _IOLBF, 0);
  const int cap = argc > 1 ? std::stoi(argv[1]) : 60;
  const int seeds = argc > 2 ? std::stoi(argv[2]) : 1;
  const std::vector<std::string> parts(argv + std::min(argc, 3), argv + argc);

  std::vector<std::optional<double>> times;
  for (const bench::Fault& fault : bench::rare_faults()) {
    const auto names = [&](const std::string& part) { return fault.file.contains(part); };
    if (!parts.empty() && std::ranges::none_of(parts, names)) continue;
    for (int seed = 1; seed <= seeds; ++seed) times.push_back(seconds_to_refute(fault, cap, seed));
  }
  for (const int within : {std::min(10, cap), cap}) {
    const auto found =
        static_cast<std::uint64_t>(std::ranges::count_if(times, [&](std::optional<double> time) {
          return time && (within == cap || time <= within);
        }));
    fmt::print("within {} s: {} of {} ({})\n", within, found, times.size(),
               percent(found, times.size()));
  }
} catch (const std::exception& error) {
  fmt::print(stderr, "kinghunt_faults: {}\n", error.what());
  return 1;
}
