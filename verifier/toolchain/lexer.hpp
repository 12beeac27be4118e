// Cuts C, C++ or Java source into tokens. It knows just enough to tell code from comments and
// literals, and takes any bytes at all.
#pragma once

#include <string_view>
#include <vector>

namespace kinghunt {

enum class Language { C_FAMILY, JAVA };

struct Token {
  enum Kind {
    WORD,        // A name or a number.
    MARK,        // One byte of punctuation.
    LITERAL,     // With its quotes.
    RAW_STRING,  // In which a backslash escapes nothing.
    COMMENT,
    BLANK,  // Also a backslash that joins two lines, with its line break.
    LINE_BREAK
  };

  Kind kind;
  std::string_view text;

  [[nodiscard]] bool is_code() const { return kind < COMMENT; }
};

// The tokens, put together, are `source` without any byte order mark.
std::vector<Token> tokenize(std::string_view source, Language language);

}  // namespace kinghunt
