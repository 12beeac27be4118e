#include "verifier/queens/attacks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "reports/diagram.hpp"
#include "reports/input_error.hpp"

namespace kinghunt::queens {
namespace {

constexpr int SIZE = 8;

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view BLANKS = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(BLANKS), text.size()));
  return text.substr(0, text.find_last_not_of(BLANKS) + 1);
}

bool is_number(std::string_view text) {
  return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

bool is_queen_move(Square step) {
  return step.x == 0 || step.y == 0 || magnitude(step.x) == magnitude(step.y);
}

}  // namespace

Square parse_square(std::string_view text) {
  text = trimmed(text);
  const int letter = text.empty() ? 0 : std::tolower(static_cast<unsigned char>(text[0]));
  const std::string_view digits = text.empty() ? text : trimmed(text.substr(1));
  if (letter < 'a' || letter > 'z' || !is_number(digits)) {
    throw InputError(
        fmt::format("'{}' is not a square: give a letter and a digit, such as d4", text));
  }
  const Square square{digits[0] - '0', letter - 'a' + 1};
  if (digits.size() > 1 || square.x < 1 || square.x > SIZE || square.y > SIZE) {
    throw InputError(fmt::format("'{}' is off the board, which runs from a1 to h8", text));
  }
  return square;
}

std::string draw_attacks(Square queen) {
  return draw_grid({1, 1}, {SIZE, SIZE}, [queen](Square s) {
    return s == queen ? "2" : is_queen_move(s - queen) ? "1" : "0";
  });
}

}  // namespace kinghunt::queens
