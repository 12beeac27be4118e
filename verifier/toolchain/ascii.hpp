// Makes C++ source plain ASCII without changing what it means.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace kinghunt {

struct SourceLine {
  std::string text;
  bool begins_in_code;  // Not inside a comment or a literal, so it can be a directive.
};

// Other bytes become escapes in literals and underscores in comments, whatever their encoding.
// Anywhere else they are an InputError that names `file` and the line.
std::vector<SourceLine> ascii_lines(std::string_view source, std::string_view file);

// `text` as a C++ string literal.
std::string string_literal(std::string_view text);

}  // namespace kinghunt
