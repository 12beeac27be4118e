#include "verifier/toolchain/ascii.hpp"

#include <fmt/format.h>

#include <cctype>

#include "reports/input_error.hpp"

namespace kinghunt {
namespace {

bool is_ascii(char c) { return static_cast<unsigned char>(c) < 0x80; }
std::string escaped(char c) { return fmt::format("\\{:03o}", static_cast<unsigned char>(c)); }

// Knows just enough of the language to tell code, comments and literals apart.
class Lexer {
 public:
  Lexer(std::string_view source, std::string_view file) : rest_(source), file_(file) {}

  std::vector<SourceLine> run() && {
    if (rest_.starts_with("\xEF\xBB\xBF")) rest_.remove_prefix(3);
    while (!rest_.empty()) {
      if (take("//")) {
        while (!at_line_end()) take_splice() || copy(Place::COMMENT);
      } else if (take("/*")) {
        while (!rest_.empty() && !take("*/")) copy(Place::COMMENT);
      } else if (take("R\"")) {
        const std::string end = fmt::format("){}\"", rest_.substr(0, rest_.find('(')));
        while (!rest_.empty() && !take(end)) copy(Place::RAW_STRING);
      } else if (rest_[0] == '"' || rest_[0] == '\'') {
        literal(rest_.substr(0, 1));
      } else if (std::isalnum(static_cast<unsigned char>(rest_[0])) != 0) {
        word();
      } else {
        take_splice() || copy(Place::CODE);
      }
    }
    if (lines_.back().text.empty()) lines_.pop_back();
    return std::move(lines_);
  }

 private:
  enum class Place { CODE, COMMENT, LITERAL, RAW_STRING };

  [[nodiscard]] bool at_line_end() const {
    return rest_.empty() || rest_[0] == '\n' || rest_[0] == '\r';
  }

  bool take(std::string_view text) {
    if (!rest_.starts_with(text)) return false;
    lines_.back().text += text;
    rest_.remove_prefix(text.size());
    return true;
  }

  bool take_splice() {
    return (rest_.starts_with("\\\n") || rest_.starts_with("\\\r")) && take("\\") &&
           copy(Place::COMMENT);
  }

  // One byte, or one line break.
  bool copy(Place place) {
    std::string& line = lines_.back().text;
    if (at_line_end()) {
      if (rest_.starts_with("\r\n")) rest_.remove_prefix(1);
      lines_.push_back({"", place == Place::CODE});
    } else if (is_ascii(rest_[0])) {
      line += rest_[0];
    } else if (place == Place::LITERAL) {
      line += escaped(rest_[0]);
    } else if (place != Place::COMMENT) {
      throw InputError(
          fmt::format("{}:{}: a submission is ASCII, so other characters may stand only in "
                      "comments and ordinary strings",
                      file_, lines_.size()));
    } else if (!line.ends_with('_')) {
      line += '_';
    }
    rest_.remove_prefix(1);
    return true;
  }

  void literal(std::string_view quote) {
    take(quote);
    while (!at_line_end() && !take(quote)) {
      take("\\\\") || take("\\\"") || take("\\'") || take_splice() || copy(Place::LITERAL);
    }
  }

  // A name or a number, so that the quote in 1'000 opens no literal.
  void word() {
    const bool is_number = std::isdigit(static_cast<unsigned char>(rest_[0])) != 0;
    do {
      copy(Place::CODE);
    } while (!rest_.empty() && !rest_.starts_with("R\"") &&
             (std::isalnum(static_cast<unsigned char>(rest_[0])) != 0 ||
              (is_number && rest_[0] == '\'')));
  }

  std::string_view rest_;
  std::string_view file_;
  std::vector<SourceLine> lines_{{"", true}};
};

}  // namespace

std::vector<SourceLine> ascii_lines(std::string_view source, std::string_view file) {
  return Lexer(source, file).run();
}

std::string string_literal(std::string_view text) {
  std::string literal = "\"";
  for (const char c : text) {
    const bool plain = is_ascii(c) && c >= ' ' && c != '"' && c != '\\' && c != '?';
    literal += plain ? std::string(1, c) : escaped(c);
  }
  return literal + '"';
}

}  // namespace kinghunt
