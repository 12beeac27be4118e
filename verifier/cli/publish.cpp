#include "verifier/cli/publish.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <iostream>

#include "reports/baseline.hpp"
#include "reports/input_error.hpp"
#include "reports/json.hpp"
#include "reports/terminal.hpp"
#include "reports/text.hpp"
#include "reports/wording.hpp"
#include "verifier/cli/report_files.hpp"
#include "verifier/grade/longest_defence.hpp"
#include "verifier/search/start_count.hpp"
#include "verifier/system/files.hpp"
#include "verifier/system/machine.hpp"

namespace kinghunt {
namespace {

namespace fs = std::filesystem;

bool wants_colour() {
  return isatty(STDOUT_FILENO) == 1 && environment("NO_COLOR").empty() &&
         environment("TERM") != "dumb";
}

Exit exit_code(Verdict verdict, const Changes& changes) {
  if (verdict == Verdict::REFUTED) return REFUTED;
  if (verdict == Verdict::INCOMPLETE) return INCOMPLETE;
  return any_worse(changes) ? WORSE_THAN_BASELINE : HOLDS;
}

}  // namespace

void add_report_options(Subcommand command, ReportOptions& options) {
  command.writes_reports();
  command.option("--out", "DIR", options.out, "Folder for the reports (kinghunt-report)");
  command.option("--baseline", "FILE", options.baseline, "Exit 4 if worse than this result.json");
}

Result read_result(const fs::path& path) {
  const std::string text = read_file(path);
  try {
    Result result = parse_result(text);
    if (!result.start && result.total_starts != count_starts(result.radius)) {
      throw InputError("`starts.total` is not the number of starts within its radius");
    }
    return result;
  } catch (const InputError& error) {
    throw InputError(fmt::format("cannot use {}: {}", printable(path.string()), error.what()));
  }
}

Publisher::Publisher(const ReportOptions& options) : options_(options) {
  if (!options.baseline.empty()) {
    baseline_ = read_result(options.baseline);
    if (baseline_->verdict != Verdict::PROVED) {
      throw InputError(fmt::format("the baseline is not a proof: its verdict is {}",
                                   name_of(baseline_->verdict)));
    }
    if (baseline_->start) throw InputError("the baseline is a proof for one start only");
  }
  require_writable_folder(options.out);
}

Publisher::~Publisher() {
  if (!running_) return;
  try {
    rescue_baseline();
    set_aside_reports(options_.out);
  } catch (const std::exception& error) {
    std::cerr << "kinghunt: the reports of an earlier run are still there: " << error.what()
              << '\n';
  }
}

void Publisher::expect(int radius, int max_moves) const {
  if (baseline_ && baseline_->radius != radius) {
    throw InputError(fmt::format("the baseline is for radius {}, but this run is for radius {}",
                                 baseline_->radius, radius));
  }
  if (baseline_ && baseline_->max_moves != max_moves) {
    throw InputError(fmt::format("the baseline has a move limit of {}, but this run has one of {}",
                                 baseline_->max_moves, max_moves));
  }
  running_ = true;
}

// The copy is named by its content, so a later rescue cannot overwrite it.
void Publisher::rescue_baseline() const {
  if (!same_file(options_.baseline, options_.out / RESULT_FILE)) return;
  const std::string text = read_file(options_.baseline);
  const fs::path copy = options_.out / fmt::format("baseline-{:.8}.json", sha256(text));
  replace_file(copy, text);
  std::cerr << "kinghunt: this run replaces its own baseline, which is kept as "
            << printable(copy.string()) << "; give that to --baseline next time\n";
}

int Publisher::publish(const Result& result) const {
  expect(result.radius, result.max_moves);
  running_ = false;
  const bool proved = is_whole_proof(result);
  const Changes changes = baseline_ && proved ? compare(*baseline_, result) : Changes{};
  std::cout << to_terminal(result, changes, wants_colour(), builtin_moves_needed);
  if (baseline_ && !proved) std::cout << "Only a whole proof is compared with the baseline.\n";
  std::cout.flush();

  try {
    if (!proved || any_worse(changes)) rescue_baseline();
    replace_reports(options_.out, result, changes);
  } catch (const std::runtime_error& error) {
    remove_reports(options_.out, options_.baseline);
    throw InputError(fmt::format("this run has no reports: {}", error.what()));
  }
  std::cout << "\nReports: " << printable((options_.out / PAGE_FILE).string()) << '\n'
            << std::flush;
  return exit_code(result.verdict, changes);
}

}  // namespace kinghunt
