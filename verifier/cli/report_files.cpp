#include "verifier/cli/report_files.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>

#include "reports/html.hpp"
#include "reports/input_error.hpp"
#include "reports/json.hpp"
#include "reports/markdown.hpp"
#include "reports/notation.hpp"
#include "reports/xml.hpp"
#include "verifier/grade/longest_defence.hpp"
#include "verifier/system/files.hpp"

namespace kinghunt {
namespace {

namespace fs = std::filesystem;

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
    {PAGE_FILE,
     [](const Result& result, const Changes& changes) {
       return to_html(result, changes, builtin_moves_needed);
     }},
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

}  // namespace

void require_writable_folder(const fs::path& out) {
  if (out.empty()) throw InputError("--out: give the name of a folder");
  replace_file(Drafts(out) / "probe", "\n");
  for (const ReportFile& file : REPORT_FILES) {
    if (const fs::path path = out / file.name; fs::is_directory(fs::symlink_status(path))) {
      throw InputError(fmt::format("cannot write {}: it is a folder", path.string()));
    }
  }
}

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

void set_aside_reports(const fs::path& out) {
  if (!fs::exists(out / RESULT_FILE)) return;
  const fs::path previous = out / "previous";
  fs::create_directory(previous);
  remove_reports(previous);
  for (const ReportFile& file : REPORT_FILES) {
    if (fs::exists(out / file.name)) fs::rename(out / file.name, previous / file.name);
  }
}

bool is_report_name(const fs::path& name) {
  return std::ranges::any_of(REPORT_FILES,
                             [&](const ReportFile& file) { return name == file.name; });
}

void remove_reports(const fs::path& out, const fs::path& spared) {
  for (const ReportFile& file : REPORT_FILES) {
    if (!same_file(out / file.name, spared)) unlink((out / file.name).c_str());
  }
}

}  // namespace kinghunt
