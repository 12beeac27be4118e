// Times whole processes and prints the table. A run that ends other than as expected throws.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "reports/result.hpp"
#include "tests/support/sandbox.hpp"

namespace kinghunt::bench {

inline constexpr int FULL_RADIUS = 10;
inline constexpr int THREADS = 2;
inline constexpr double MIB = 1 << 20;

struct Measured {
  double seconds = 0;            // Wall time from start to exit.
  double processor_seconds = 0;  // Of the process and its children.
  double peak_bytes = 0;
  std::string output;
  Result result;  // Of `verify` and `certify` only.
};

struct Target {
  enum { AT_MOST, AT_LEAST } direction;
  double bound;
};

using Job = std::function<Measured()>;

// Runs the jobs in turn, so that a busy spell slows them alike, and gives each one's median run.
std::vector<Measured> medians(const std::vector<Job>& jobs, int rounds = 5);

void require(bool holds, const std::string& complaint);
// The number that stands just before `words`.
double number_before(const std::string& words, const std::string& text);
std::string rival(const std::string& file);
std::string fixture(const std::string& name);

void print_run(const std::string& label, const Measured& run);
void print_figure(const std::string& label, double value, const std::string& unit,
                  std::optional<Target> target = {});

class Bench {
 public:
  explicit Bench(int bench_radius) : radius(bench_radius) {}

  [[nodiscard]] Measured run(const Command& command, int exit_code = 0) const;
  // `arguments` begin with a command that writes a result.
  [[nodiscard]] Measured report(Command arguments, int exit_code, int threads = THREADS) const;
  [[nodiscard]] Measured verify(Command arguments, int exit_code, int threads = THREADS) const;
  // Every start within `within` has to be won.
  [[nodiscard]] Measured prove(Command arguments, int within, int threads = THREADS) const;
  // With --all, which has to account for every start within `within`.
  [[nodiscard]] Measured count_losses(const std::string& player, int within) const;
  void empty_cache() const;

  const int radius;
  const test::Sandbox box;
};

// How many states the proof of a built-in strategy stores.
std::uint64_t states_in_proof(const std::string& strategy, int radius);

void proof_rows(const Bench& bench, const std::string& strategy);
void call_rows(const Bench& bench, const std::string& strategy);
void scale_rows(const Bench& bench, const std::string& strategy);
void plain_rows(const Bench& bench, const std::string& strategy);
void spin_rows(const Bench& bench, const std::string& strategy);
void file_rows(const Bench& bench, const std::string& strategy);
void audit_rows(const Bench& bench, const std::string& strategy);
void starter_rows(const Bench& bench);
void memory_rows(const Bench& bench);
void chaser_rows(const Bench& bench);
void show_rows(const Bench& bench);
void build_rows(const Bench& bench);
void program_rows(const Bench& bench);
void certify_rows(const Bench& bench);
void grade_rows(const Bench& bench);
void hunt_rows(const Bench& bench);
void defender_rows(const Bench& bench);

}  // namespace kinghunt::bench
