// Finds the solutions among the files and folders that the user named.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace kinghunt {

struct SolutionFiles {
  std::vector<std::string> solutions;
  std::vector<std::string> ignored;
};

// A file that is named is always a solution. A folder gives its source files, at any depth and in
// order of name, apart from hidden ones and those in `out`. Throws InputError if there are none.
SolutionFiles find_solutions(const std::vector<std::string>& names,
                             const std::filesystem::path& out);

}  // namespace kinghunt
