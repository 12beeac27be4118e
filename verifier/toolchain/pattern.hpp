// Regular expressions, for reading source and what compilers write. Only pattern.cpp includes
// <regex>, which is slow to compile.
#pragma once

#include <memory>
#include <string>
#include <vector>

namespace kinghunt {

class Pattern {
 public:
  enum Letters { EXACT_CASE, ANY_CASE };

  // In ECMAScript's syntax.
  explicit Pattern(const char* expression, Letters letters = EXACT_CASE);

  [[nodiscard]] bool matches_whole(const std::string& text) const;
  [[nodiscard]] bool occurs_in(const std::string& text) const { return !find_in(text).empty(); }
  // The first match and then each of its groups, or nothing. A group that took no part is empty.
  [[nodiscard]] std::vector<std::string> find_in(const std::string& text) const;
  [[nodiscard]] std::string erased_from(const std::string& text) const;

 private:
  struct Compiled;
  std::shared_ptr<const Compiled> compiled_;
};

}  // namespace kinghunt
