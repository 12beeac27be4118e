#include "verifier/toolchain/lexer.hpp"

#include <algorithm>
#include <locale>
#include <string>

namespace kinghunt {
namespace {

bool is_in_word(char c) {
  return std::isalnum(c, std::locale::classic()) || c == '_' || c == '$' || (c & 0x80) != 0;
}

class Lexer {
 public:
  Lexer(std::string_view source, Language language)
      : rest_(source), is_java_(language == Language::JAVA) {
    take("\xEF\xBB\xBF");
  }

  [[nodiscard]] bool done() const { return rest_.empty(); }

  Token next() {
    const auto begin = rest_.begin();
    const Token::Kind kind = take_token();
    return {kind, {begin, rest_.begin()}};
  }

 private:
  Token::Kind take_token() {
    if (take_line_break()) return Token::LINE_BREAK;
    if (take_splice() || take(" ") || take("\t") || take("\f") || take("\v")) return Token::BLANK;
    if (take("//")) {
      while (!at_line_end()) take_splice() || take_byte();
      return Token::COMMENT;
    }
    if (take("/*")) {
      take_through("*/");
      return Token::COMMENT;
    }
    if (is_java_ && take(R"(""")")) {
      while (!done() && !take(R"(""")")) take_character();
      return Token::LITERAL;
    }
    if (rest_[0] == '"' || rest_[0] == '\'') {
      const std::string_view quote = rest_.substr(0, 1);
      take(quote);
      while (!at_line_end() && !take(quote)) take_splice() || take_character();
      return Token::LITERAL;
    }
    if (is_in_word(rest_[0])) return take_word();
    take_byte();
    return Token::MARK;
  }

  Token::Kind take_word() {
    const auto begin = rest_.begin();
    // The quote in 1'000 opens no literal, and Java's dotted names are kept whole.
    const char joiner = is_java_ ? '.' : '0' <= *begin && *begin <= '9' ? '\'' : '_';
    while (!done() && (is_in_word(rest_[0]) || rest_[0] == joiner)) take_byte();
    const std::string_view word(begin, rest_.begin());
    const bool is_raw =
        word == "R" || word == "LR" || word == "uR" || word == "UR" || word == "u8R";
    if (is_java_ || !is_raw || !take("\"")) return Token::WORD;
    take_through(')' + std::string(rest_.substr(0, rest_.find('('))) + '"');
    return Token::RAW_STRING;
  }

  [[nodiscard]] bool at_line_end() const { return done() || rest_[0] == '\n' || rest_[0] == '\r'; }

  bool take(std::string_view text) {
    if (!rest_.starts_with(text)) return false;
    rest_.remove_prefix(text.size());
    return true;
  }
  bool take_byte() { return take(rest_.substr(0, 1)); }
  bool take_line_break() { return take("\r\n") || take("\n") || take("\r"); }

  // Of a literal, where a backslash takes the next byte with it.
  bool take_character() {
    take("\\");
    return take_byte();
  }

  // Compilers allow blanks after the backslash.
  bool take_splice() {
    const std::string_view before = rest_;
    if (!is_java_ && take("\\")) {
      while (take(" ") || take("\t")) {
      }
      if (take_line_break()) return true;
    }
    rest_ = before;
    return false;
  }

  void take_through(std::string_view end) {
    rest_.remove_prefix(std::min(rest_.find(end), rest_.size()));
    take(end);
  }

  std::string_view rest_;
  bool is_java_;
};

}  // namespace

std::vector<Token> tokenize(std::string_view source, Language language) {
  std::vector<Token> tokens;
  for (Lexer lexer(source, language); !lexer.done();) tokens.push_back(lexer.next());
  return tokens;
}

}  // namespace kinghunt
