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
  double seconds = 0;  // Wall time from start to exit.
  double peak_bytes = 0;
  std::string output;
  Result result;  // Of `verify` only.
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

void print_run(const std::string& label, const Measured& run);
void print_figure(const std::string& label, double value, const std::string& unit,
                  std::optional<Target> target = {});

class Bench {
 public:
  explicit Bench(int bench_radius) : radius(bench_radius) {}

  [[nodiscard]] Measured run(const Command& command, int exit_code = 0) const;
  [[nodiscard]] Measured verify(Command arguments, int exit_code, int threads = THREADS) const;
  // Every start within `within` has to be won.
  [[nodiscard]] Measured prove(Command arguments, int within, int threads = THREADS) const;
  void empty_cache() const;

  const int radius;
  const test::Sandbox box;
};

void proof_rows(const Bench& bench, const std::string& strategy);
void scale_rows(const Bench& bench, const std::string& strategy);
void plain_rows(const Bench& bench, const std::string& strategy);
void spin_rows(const Bench& bench, const std::string& strategy);
void file_rows(const Bench& bench, const std::string& strategy);
void audit_rows(const Bench& bench, const std::string& strategy);
void starter_rows(const Bench& bench);
void program_rows(const Bench& bench);
void hunt_rows(const Bench& bench);

}  // namespace kinghunt::bench
