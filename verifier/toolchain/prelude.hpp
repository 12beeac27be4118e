// Writes a certified submission: the user's code behind a prelude that orients the board.
#pragma once

#include <filesystem>
#include <optional>
#include <set>
#include <string>

#include "verifier/toolchain/local_options.hpp"

namespace kinghunt {

// ejudge takes 65,536 bytes.
inline constexpr std::size_t MAX_SUBMISSION_BYTES = 64'000;

struct PreludeOptions {
  // If set, the start is shifted as little as will bring it within this range. If not, Black
  // stands on (0, 0), which makes more games meet, and the other pieces may be twice as far.
  std::optional<int> range;
  bool fixes_seed = false;
};

class SolutionSource {
 public:
  // Pastes in the user's headers. Throws InputError or SystemError.
  SolutionSource(const std::filesystem::path& file, const LocalOptions& options);

  [[nodiscard]] std::string behind_prelude(const PreludeOptions& options) const;

  [[nodiscard]] bool mentions(const std::string& word) const { return words_.contains(word); }
  // Whether PreludeOptions::fixes_seed would change anything.
  [[nodiscard]] bool may_use_clock() const;
  // One of the prelude's own names, if the solution uses any. It could then see the orientation.
  [[nodiscard]] std::optional<std::string> name_of_the_preludes() const;
  [[nodiscard]] const std::set<std::filesystem::path>& files() const { return files_; }

 private:
  [[nodiscard]] std::set<std::string> section_words(const PreludeOptions& options) const;

  std::string name_;
  bool is_c_;
  std::string code_;
  std::string library_settings_;
  std::set<std::string> words_;
  bool calls_posix_getline_ = false;
  bool calls_read_or_write_ = false;
  std::set<std::filesystem::path> files_;
};

}  // namespace kinghunt
