// What users wait on when they bring contest solutions.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "tests/benchmark/measure.hpp"

namespace kinghunt::bench {
namespace {

// One winning solution in each language, all playing the same moves.
std::string ordinary(const std::string& extension) {
  return fixture("ordinary/ordinary." + extension);
}

void print_with_rate(const std::string& label, const Measured& run) {
  print_run(label, run);
  print_figure("moves a second",
               static_cast<double>(run.result.run.moves_played) / run.seconds / 1e6, "million");
}

}  // namespace

void program_rows(const Bench& bench) {
  for (const auto& [file, largest_radius] : {std::pair{"programs/relative.cpp", 3},
                                             {"programs/candidates.cpp", 2},
                                             {"ordinary/ordinary.cpp", 3},
                                             {"ordinary/ordinary.pas", 3}}) {
    const std::string name = std::filesystem::path(file).filename();
    print_run(name + " at radius 1, cold cache", bench.prove({fixture(file)}, 1));
    const int radius = std::min(bench.radius, largest_radius);
    print_with_rate(fmt::format("{} at radius {}", name, radius),
                    bench.prove({fixture(file), "--time-limit", "none"}, radius));
  }
  print_run("--all on lines.cpp at radius 2, cold cache",
            bench.count_losses(fixture("programs/lines.cpp"), 2));
}

void certify_rows(const Bench& bench) {
  const Measured run = bench.report({"certify", ordinary("cpp"), "-o", "submission.cpp", "--radius",
                                     std::to_string(bench.radius), "--time-limit", "none"},
                                    0);
  require(run.result.tally.won() == run.result.total_starts, "certify leaves out starts");
  print_with_rate("certify ordinary.cpp, cold cache", run);
}

void grade_rows(const Bench& bench) {
  constexpr std::size_t TESTS = 66;
  const Command solutions{ordinary("cpp"),
                          ordinary("py"),
                          fixture("programs/lines.cpp"),
                          fixture("programs/lookahead.cpp"),
                          fixture("processes/rare_ending.py"),
                          fixture("processes/dithers.py")};
  Command grade{test::program_path(), "grade", "--out", "grades", "--time-limit", "5"};
  grade.insert(grade.end(), {"--tests", std::to_string(TESTS), "--radius",
                             std::to_string(bench.radius), "--threads", std::to_string(THREADS)});
  grade.append_range(solutions);
  bench.empty_cache();
  const Measured run = bench.run(grade);
  const auto grades = nlohmann::json::parse(bench.box.read("grades/grades.json"));
  require(grades["solutions"].size() == solutions.size() && grades["tests"].size() == TESTS,
          "grade leaves out solutions or tests");
  print_run(fmt::format("{} solutions, 5 s each, {} tests, cold cache", solutions.size(), TESTS),
            run);
}

void hunt_rows(const Bench& bench) {
  for (const char* extension : {"cpp", "pas", "py", "java"}) {
    // The full radius, as a small one would be proved before any hunt.
    const Measured run = bench.verify({ordinary(extension), "--time-limit", "10"}, 3);
    print_run(fmt::format("ordinary.{} with --time-limit 10", extension), run);
    const std::string notes = fmt::format("{}", fmt::join(run.result.run.notes, " "));
    print_figure("whole games a second", number_before("whole games", notes) / run.seconds, "");
    print_figure("longest game", longest_seen(run.result), "moves");
  }
  const Job hunt = [&] { return bench.verify({fixture("processes/rare_ending.py")}, 1); };
  print_run("counterexample to rare_ending.py", medians({hunt}, 3)[0]);
}

}  // namespace kinghunt::bench
