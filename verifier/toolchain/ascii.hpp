// Reads C or C++ source as lines of plain ASCII, without changing what it means.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace kinghunt {

// A line as the preprocessor sees it. A comment, a raw string or a backslash can make it span
// several lines of the file.
struct SourceLine {
  std::string file;
  int number = 0;                 // Of its first line.
  std::string text;               // Without the final line break.
  std::vector<std::string> code;  // Its tokens, without comments and blanks.

  // Such as "include"; empty if the line is not a directive.
  [[nodiscard]] std::string_view directive() const {
    return code.size() > 1 && code[0] == "#" ? std::string_view(code[1]) : "";
  }
};

// Other bytes become escapes in literals and underscores in comments, whatever their encoding.
// Anywhere else they are an InputError that names `file` and the line. Trigraphs are defused, since
// only some standards read them.
std::vector<SourceLine> ascii_lines(std::string_view source, const std::string& file);

// `text` as a C++ string literal.
std::string string_literal(std::string_view text);

}  // namespace kinghunt
