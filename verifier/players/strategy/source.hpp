// A strategy with everything that it includes, as one text. The proof and the submission are both
// built from it.
#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace kinghunt {

// Whether a file includes our header, itself or through its own headers.
bool is_strategy_file(const std::filesystem::path& path);

class StrategySource {
 public:
  // A built-in's name or a path. Throws InputError.
  explicit StrategySource(const std::string& name);

  [[nodiscard]] const std::string& sha256() const { return sha256_; }
  [[nodiscard]] const std::set<std::filesystem::path>& files() const { return files_; }

  // One of our headers with all that it includes, then the strategy under its own file names and
  // line numbers, then `tail`.
  [[nodiscard]] std::string for_compiler(std::string_view our_header, std::string_view tail) const;

  // A strategy that prints gets its standard output moved out of the judge's way.
  [[nodiscard]] std::string submission(bool prints) const;

 private:
  std::string sha256_;
  std::set<std::filesystem::path> files_;
  std::string plain_;
  std::string numbered_;
};

}  // namespace kinghunt
