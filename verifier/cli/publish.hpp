// The end of every proof: the verdict on standard output, the report files and the exit code.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "reports/result.hpp"
#include "verifier/cli/subcommand.hpp"

namespace kinghunt {

struct ReportOptions {
  std::filesystem::path out = "kinghunt-report";
  std::filesystem::path baseline;  // Empty for none.
};

// --out and --baseline.
void add_report_options(Subcommand command, ReportOptions& options);

// Throws InputError or SystemError, with the path and the cause.
Result read_result(const std::filesystem::path& path);

class Publisher {
 public:
  // Make one before the search: it reads the baseline and finds an unwritable folder.
  explicit Publisher(const ReportOptions& options);
  Publisher(const Publisher&) = delete;
  Publisher& operator=(const Publisher&) = delete;
  // If a run has begun and ends without a result, moves any earlier reports into previous/.
  ~Publisher();

  // Begins the run. Refuses a baseline of another claim.
  void expect(int radius, int max_moves) const;

  // Returns the exit code. If the reports cannot be written it throws InputError, after printing
  // the verdict, and leaves none behind that could pass for this run's.
  [[nodiscard]] int publish(const Result& result) const;

 private:
  void rescue_baseline() const;

  ReportOptions options_;
  std::optional<Result> baseline_;
  mutable bool running_ = false;
};

}  // namespace kinghunt
