// Makes one ASCII file of a C or C++ source and its own headers, for a judge that takes one file.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "verifier/toolchain/ascii.hpp"
#include "verifier/toolchain/local_options.hpp"

namespace kinghunt {

struct Bundle {
  std::vector<SourceLine> lines;
  std::set<std::filesystem::path> files;  // All that were read.

  [[nodiscard]] std::string text() const;
  // With #line directives, so that a compiler's messages name the user's files.
  [[nodiscard]] std::string numbered_text() const;
  // Whether the code has this token.
  [[nodiscard]] bool mentions(std::string_view token) const;
};

// The header that an #include line names, such as "vector", and the user's file of that name, if
// there is one: beside `line.file` for a name in quotes, or else in one of `folders`.
struct Include {
  std::string name;
  std::optional<std::filesystem::path> file;
};
std::optional<Include> find_include(const SourceLine& line,
                                    const std::vector<std::filesystem::path>& folders);

// Pastes in the user's headers, after the directives of `options`, and leaves all else as it is.
// The result needs only `options.standalone` to build. An #include that `is_provided` is dropped.
// Throws InputError or SystemError.
Bundle bundle_source(const std::filesystem::path& path, std::string_view text,
                     const LocalOptions& options,
                     const std::function<bool(const Include&)>& is_provided = {});

}  // namespace kinghunt
