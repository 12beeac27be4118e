#include "reports/text.hpp"

#include <fmt/format.h>

#include <boost/algorithm/string/replace.hpp>
#include <boost/nowide/convert.hpp>

namespace kinghunt {
namespace {

bool is_control(unsigned code) {
  const bool steers_layout =
      (0x2028 <= code && code <= 0x202E) || (0x2066 <= code && code <= 0x2069);
  return code < 0x20 || (0x7F <= code && code <= 0x9F) || steers_layout || code == 0xFFFE ||
         code == 0xFFFF;
}

}  // namespace

std::string printable(std::string_view text) {
  std::string shown;
  for (const wchar_t letter : boost::nowide::widen(text.data(), text.size())) {
    const auto code = std::char_traits<wchar_t>::to_int_type(letter);
    if (!is_control(code)) {
      shown += boost::nowide::narrow(&letter, 1);
    } else {
      shown += code <= 0xFF ? fmt::format("\\x{:02x}", code) : fmt::format("\\u{:04x}", code);
    }
  }
  return shown;
}

std::string with_commas(std::uint64_t number) {
  if (number < 1000) return std::to_string(number);
  return fmt::format("{},{:03}", with_commas(number / 1000), number % 1000);
}

std::string counted(std::uint64_t number, std::string_view noun) {
  return fmt::format("{} {}{}", with_commas(number), noun, number == 1 ? "" : "s");
}

std::string percent(std::uint64_t part, std::uint64_t whole) {
  if (part == 0) return "0%";
  if (part >= whole) return "100%";
  const double share = 100 * static_cast<double>(part) / static_cast<double>(whole);
  if (share < 0.01) return "<0.01%";
  return share > 99.99 ? ">99.99%" : fmt::format("{:.2f}%", share);
}

std::string indented(std::string_view lines, std::size_t spaces) {
  std::string text;
  for (const char letter : lines) {
    if (letter != '\n' && (text.empty() || text.back() == '\n')) text.append(spaces, ' ');
    text += letter;
  }
  return text;
}

std::string duration_text(double seconds) {
  constexpr double MINUTE = 60;
  constexpr double HOUR = 60 * MINUTE;
  constexpr double DAY = 24 * HOUR;
  constexpr double YEAR = 365.25 * DAY;
  if (seconds < 100) return fmt::format("{:.{}f} s", seconds, seconds < 10 ? 2 : 1);
  if (seconds < 100 * MINUTE) return fmt::format("{:.1f} min", seconds / MINUTE);
  if (seconds < 100 * HOUR) return fmt::format("{:.1f} h", seconds / HOUR);
  if (seconds < 2 * YEAR) return fmt::format("{:.0f} days", seconds / DAY);
  return fmt::format("{:.0f} years", seconds / YEAR);
}

std::string shell_command(const std::vector<std::string>& words) {
  constexpr std::string_view PLAIN =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_-+./,:@%";
  std::string line;
  for (const std::string& word : words) {
    if (!line.empty()) line += ' ';
    const bool is_plain = !word.empty() && word.find_first_not_of(PLAIN) == std::string::npos;
    line += is_plain ? word : '\'' + boost::replace_all_copy(word, "'", R"('\'')") + '\'';
  }
  return line;
}

}  // namespace kinghunt
