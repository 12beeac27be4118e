// Keeps a certification's progress in a file, so that the same command can go on after a kill.
#pragma once

#include <filesystem>
#include <string>

#include "verifier/players/program/reached_code.hpp"
#include "verifier/search/bookmark.hpp"
#include "verifier/settings.hpp"

namespace kinghunt {

class Checkpoint {
 public:
  // Progress counts only for the same executable, the same claim and this very verifier.
  Checkpoint(std::filesystem::path file, const std::filesystem::path& executable,
             const Settings& settings);

  // False if the file is missing, damaged or of another job.
  bool load(Bookmark& bookmark, ReachedCode& reached) const;
  // All that `bookmark` covers must have passed the checks.
  void save(const Bookmark& bookmark, ReachedCode& reached) const;

 private:
  std::filesystem::path file_;
  std::string job_;
  int radius_;
};

}  // namespace kinghunt
