#include "verifier/toolchain/ascii.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "reports/input_error.hpp"
#include "verifier/toolchain/lexer.hpp"

namespace kinghunt {
namespace {

bool is_ascii(char c) { return static_cast<unsigned char>(c) < 0x80; }
std::string escaped(char c) { return fmt::format("\\{:03o}", static_cast<unsigned char>(c)); }

bool ends_trigraph(std::string_view text, std::size_t at) {
  return at >= 2 && text.substr(at - 2, 2) == "??" &&
         std::string_view("=/'()!<>-").contains(text[at]);
}

// Appends a token, with "\n" for each kind of line break. False if it cannot be made ASCII.
bool append_ascii(std::string& line, const Token& token) {
  const auto [kind, text] = token;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (ends_trigraph(text, at) && kind == Token::COMMENT) line.back() = '_';
    if (ends_trigraph(text, at) && kind == Token::LITERAL) line.insert(line.end() - 1, '\\');
    if (c == '\r') {
      if (!text.substr(at).starts_with("\r\n")) line += '\n';
    } else if (is_ascii(c)) {
      line += c;
    } else if (kind == Token::LITERAL) {
      line += escaped(c);
    } else if (kind != Token::COMMENT) {
      return false;
    } else if (!line.ends_with('_')) {
      line += '_';
    }
  }
  return true;
}

}  // namespace

std::vector<SourceLine> ascii_lines(std::string_view source, const std::string& file) {
  std::vector<SourceLine> lines = {{file, 1}};
  for (const Token& token : tokenize(source, Language::C_FAMILY)) {
    SourceLine& line = lines.back();
    const auto number = [&] {
      return line.number + static_cast<int>(std::ranges::count(line.text, '\n'));
    };
    if (token.kind == Token::LINE_BREAK) {
      lines.push_back({file, number() + 1});
      continue;
    }
    if (token.is_code()) line.code.emplace_back(token.text);
    if (!append_ascii(line.text, token)) {
      throw InputError(
          fmt::format("{}:{}: a submission is ASCII, so other characters may stand only in "
                      "comments and ordinary strings",
                      file, number()));
    }
  }
  if (lines.back().text.empty()) lines.pop_back();
  return lines;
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
