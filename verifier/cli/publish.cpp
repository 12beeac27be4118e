#include "verifier/cli/publish.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <iostream>

#include "reports/baseline.hpp"
#include "reports/html.hpp"
#include "reports/input_error.hpp"
#include "reports/json.hpp"
#include "reports/markdown.hpp"
#include "reports/notation.hpp"
#include "reports/terminal.hpp"
#include "reports/text.hpp"
#include "reports/wording.hpp"
#include "reports/xml.hpp"
#include "verifier/search/start_count.hpp"
#include "verifier/system/files.hpp"

namespace kinghunt {
namespace {

namespace fs = std::filesystem;

constexpr const char* PAGE_FILE = "report.html";
constexpr const char* RESULT_FILE = "result.json";

struct ReportFile {
  const char* name;
  std::string (*render)(const Result&, const Changes&);  // Empty if the run has no such report.
};

// result.json comes last, so a script that sees the new one sees all the others.
constexpr auto REPORT_FILES = std::to_array<ReportFile>({
    {"counterexample.in",
     [](const Result& result, const Changes&) {
       const Counterexample* example = result.tally.counterexample();
       return example != nullptr ? judge_input(example->game) : "";
     }},
    {"coverage.xml", [](const Result& result, const Changes&) { return to_cobertura(result); }},
    {"junit.xml", to_junit},
    {"summary.md", to_markdown},
    {PAGE_FILE, to_html},
    {RESULT_FILE, [](const Result& result, const Changes&) { return to_json(result); }},
});

// A hidden folder beside the reports. All are written there before any is replaced.
class Drafts {
 public:
  explicit Drafts(const fs::path& out) : folder_(out / ".draft-XXXXXX") {
    std::error_code error;
    fs::create_directories(out, error);
    if (!error && mkdtemp(folder_.data()) == nullptr) error.assign(errno, std::generic_category());
    if (error) {
      throw InputError(fmt::format("cannot write to {}: {}", out.string(), error.message()));
    }
  }
  Drafts(const Drafts&) = delete;
  Drafts& operator=(const Drafts&) = delete;
  ~Drafts() {
    std::error_code ignored;
    fs::remove_all(folder_, ignored);
  }

  fs::path operator/(const char* name) const { return fs::path(folder_) / name; }

 private:
  std::string folder_;
};

void replace_reports(const fs::path& out, const Result& result, const Changes& changes) {
  const Drafts drafts(out);
  for (const auto& [name, render] : REPORT_FILES) {
    const std::string content = render(result, changes);
    if (!content.empty()) replace_file(drafts / name, content);
  }
  // Two runs that share a folder take turns, where the file system has locks.
  const Descriptor folder(open(out.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  flock(folder.get(), LOCK_EX);
  for (const ReportFile& file : REPORT_FILES) {
    if (fs::exists(drafts / file.name)) {
      fs::rename(drafts / file.name, out / file.name);
    } else {
      fs::remove(out / file.name);
    }
  }
}

bool same_file(const fs::path& a, const fs::path& b) {
  std::error_code missing;
  return fs::equivalent(a, b, missing);
}

void remove_reports(const fs::path& out, const fs::path& spared) {
  for (const ReportFile& file : REPORT_FILES) {
    if (!same_file(out / file.name, spared)) unlink((out / file.name).c_str());
  }
}

bool wants_colour() {
  const auto setting = [](const char* name) {
    const char* value = std::getenv(name);
    return std::string_view(value != nullptr ? value : "");
  };
  return isatty(STDOUT_FILENO) == 1 && setting("NO_COLOR").empty() && setting("TERM") != "dumb";
}

Exit exit_code(Verdict verdict, const Changes& changes) {
  if (verdict == Verdict::REFUTED) return REFUTED;
  if (verdict == Verdict::INCOMPLETE) return INCOMPLETE;
  return any_worse(changes) ? WORSE_THAN_BASELINE : HOLDS;
}

}  // namespace

void add_report_options(Subcommand command, ReportOptions& options) {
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
  if (options.out.empty()) throw InputError("--out: give the name of a folder");
  replace_file(Drafts(options.out) / "probe", "\n");
  for (const ReportFile& file : REPORT_FILES) {
    if (const fs::path path = options.out / file.name; fs::is_directory(fs::symlink_status(path))) {
      throw InputError(fmt::format("cannot write {}: it is a folder", path.string()));
    }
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
  const bool proved = is_whole_proof(result);
  const Changes changes = baseline_ && proved ? compare(*baseline_, result) : Changes{};
  std::cout << to_terminal(result, changes, wants_colour());
  if (baseline_ && !proved) std::cout << "Only a whole proof is compared with the baseline.\n";
  std::cout.flush();

  try {
    if (!proved || any_worse(changes)) rescue_baseline();
    replace_reports(options_.out, result, changes);
  } catch (const std::runtime_error& error) {
    remove_reports(options_.out, options_.baseline);
    throw InputError(fmt::format("this run has no reports: {}", error.what()));
  }
  std::cout << "\nReports: " << printable((options_.out / PAGE_FILE).string()) << std::endl;
  return exit_code(result.verdict, changes);
}

}  // namespace kinghunt
