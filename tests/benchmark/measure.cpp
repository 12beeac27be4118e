#include "tests/benchmark/measure.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sys/resource.h>

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <stdexcept>

#include "reports/json.hpp"
#include "verifier/search/start_count.hpp"

namespace kinghunt::bench {
namespace {

double processor_seconds_of_children() {
  rusage usage{};
  getrusage(RUSAGE_CHILDREN, &usage);
  return static_cast<double>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
         static_cast<double>(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

}  // namespace

std::vector<Measured> medians(const std::vector<Job>& jobs, int rounds) {
  std::vector<std::vector<Measured>> runs(jobs.size());
  for (int round = 0; round < rounds; ++round) {
    for (std::size_t i = 0; i < jobs.size(); ++i) runs[i].push_back(jobs[i]());
  }
  std::vector<Measured> middles;
  for (std::vector<Measured>& of_one_job : runs) {
    std::ranges::sort(of_one_job, {}, &Measured::seconds);
    middles.push_back(of_one_job[of_one_job.size() / 2]);
  }
  return middles;
}

void require(bool holds, const std::string& complaint) {
  if (!holds) throw std::runtime_error(complaint);
}

double number_before(const std::string& words, const std::string& text) {
  const std::size_t end = text.find(words);
  require(end != std::string::npos, fmt::format("no \"{}\" in:\n{}", words, text));
  std::string number = text.substr(text.find_last_of(" \n", end - 2) + 1);
  std::erase(number, ',');
  return std::stod(number);
}

std::string rival(const std::string& file) { return KINGHUNT_RIVALS_DIR "/" + file; }

std::string fixture(const std::string& name) { return test::source_path("tests/fixtures/" + name); }

void print_run(const std::string& label, const Measured& run) {
  fmt::print("  {:<48}{:>9.2f} s {:>9.2f} s of processor time", label, run.seconds,
             run.processor_seconds);
  if (run.peak_bytes > 0) fmt::print(" {:>7.0f} MiB", run.peak_bytes / MIB);
  fmt::print("\n");
}

void print_figure(const std::string& label, double value, const std::string& unit,
                  std::optional<Target> target) {
  fmt::print("    {:<46}{:>9.2f} {:<15}", label, value, unit);
  if (target) {
    const bool at_most = target->direction == Target::AT_MOST;
    const bool met = at_most ? value <= target->bound : value >= target->bound;
    fmt::print("at {} {}: {}", at_most ? "most" : "least", target->bound, met ? "met" : "MISSED");
  }
  fmt::print("\n");
}

Measured Bench::run(const Command& command, int exit_code) const {
  setenv("XDG_CACHE_HOME", box.path("cache").c_str(), 1);
  const double used = processor_seconds_of_children();
  const auto began = std::chrono::steady_clock::now();
  const test::Ran ran = box.run(command);
  const std::chrono::duration<double> took = std::chrono::steady_clock::now() - began;
  require(ran.exit_code == exit_code,
          fmt::format("`{}` exits {}, not {}:\n{}{}", fmt::join(command, " "), ran.exit_code,
                      exit_code, ran.out, ran.err));
  return {.seconds = took.count(),
          .processor_seconds = processor_seconds_of_children() - used,
          .output = ran.out};
}

Measured Bench::report(Command arguments, int exit_code, int threads) const {
  arguments.insert(arguments.begin(), test::program_path());
  arguments.insert(arguments.end(), {"--threads", std::to_string(threads)});
  std::filesystem::remove_all(box.path("kinghunt-report"));
  Measured measured = run(arguments, exit_code);
  measured.result = parse_result(box.read("kinghunt-report/result.json"));
  measured.peak_bytes = static_cast<double>(measured.result.run.peak_memory_bytes);
  return measured;
}

Measured Bench::verify(Command arguments, int exit_code, int threads) const {
  arguments.insert(arguments.begin(), "verify");
  return report(arguments, exit_code, threads);
}

Measured Bench::prove(Command arguments, int within, int threads) const {
  arguments.insert(arguments.end(), {"--radius", std::to_string(within)});
  Measured measured = verify(arguments, 0, threads);
  require(measured.result.tally.won() == count_starts(within), "the proof leaves out starts");
  return measured;
}

Measured Bench::count_losses(const std::string& player, int within) const {
  Measured measured = verify({player, "--all", "--radius", std::to_string(within)}, 1);
  require(measured.result.tally.won() + measured.result.tally.lost() == count_starts(within),
          "--all leaves out starts: " + measured.result.reason);
  return measured;
}

void Bench::empty_cache() const { std::filesystem::remove_all(box.path("cache")); }

}  // namespace kinghunt::bench
