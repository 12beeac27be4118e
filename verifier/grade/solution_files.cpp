#include "verifier/grade/solution_files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "reports/input_error.hpp"
#include "reports/text.hpp"
#include "verifier/players/strategy/builtin.hpp"
#include "verifier/system/files.hpp"
#include "verifier/toolchain/pascal.hpp"
#include "verifier/toolchain/source_file.hpp"

namespace kinghunt {
namespace {

namespace fs = std::filesystem;

bool is_solution_source(const fs::path& file) {
  const std::string extension = extension_of(file);
  return is_c_or_cpp(file) || is_pascal(file) || extension == ".py" || extension == ".java";
}

std::vector<fs::path> files_below(const fs::path& folder, const fs::path& out) {
  std::vector<fs::path> files;
  for (fs::recursive_directory_iterator entry(folder); entry != end(entry); ++entry) {
    if (entry->path().filename().string().starts_with('.') || same_file(entry->path(), out)) {
      entry.disable_recursion_pending();
    } else if (entry->is_symlink() || !entry->is_directory()) {
      files.push_back(entry->path());
    }
  }
  std::ranges::sort(files);
  return files;
}

}  // namespace

SolutionFiles find_solutions(const std::vector<std::string>& names, const fs::path& out) {
  SolutionFiles found;
  std::set<fs::path> seen;
  const auto add = [&](const fs::path& file, bool is_solution) {
    if (!seen.insert(fs::absolute(file).lexically_normal()).second) return;
    (is_solution ? found.solutions : found.ignored).push_back(file);
  };
  for (const std::string& name : names) {
    if (fs::is_directory(name)) continue;
    if (!fs::exists(name) && find_builtin(name) == nullptr) {
      throw InputError(fmt::format("there is no file or folder {}", printable(name)));
    }
    add(name, true);
  }
  for (const std::string& name : names) {
    if (!fs::is_directory(name)) continue;
    for (const fs::path& file : files_below(name, out)) add(file, is_solution_source(file));
  }
  if (found.solutions.empty()) {
    throw InputError("found no C, C++, Python, Pascal or Java file to grade");
  }
  return found;
}

}  // namespace kinghunt
