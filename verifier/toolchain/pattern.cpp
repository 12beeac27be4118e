#include "verifier/toolchain/pattern.hpp"

#include <regex>

namespace kinghunt {

struct Pattern::Compiled : std::regex {
  using std::regex::regex;
};

Pattern::Pattern(const char* expression, Letters letters)
    : compiled_(std::make_shared<Compiled>(
          expression, letters == ANY_CASE ? std::regex::icase : std::regex::ECMAScript)) {}

bool Pattern::matches_whole(const std::string& text) const {
  return std::regex_match(text, *compiled_);
}

std::vector<std::string> Pattern::find_in(const std::string& text) const {
  std::smatch groups;
  if (!std::regex_search(text, groups, *compiled_)) return {};
  return {groups.begin(), groups.end()};
}

std::string Pattern::erased_from(const std::string& text) const {
  return std::regex_replace(text, *compiled_, "");
}

}  // namespace kinghunt
