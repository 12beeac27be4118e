// Small pieces of text that every report writes the same way.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace kinghunt {

// Valid UTF-8 on one line. What could steer a terminal or break XML is spelled out, as in "\x1b".
std::string printable(std::string_view text);

std::string with_commas(std::uint64_t number);                     // "101,960"
std::string counted(std::uint64_t number, std::string_view noun);  // "1 move", "2 moves"
std::string percent(std::uint64_t part, std::uint64_t whole);      // "0%" and "100%" are exact.
std::string indented(std::string_view lines, std::size_t spaces);
std::string duration_text(double seconds);  // "3.20 s", "1.5 h", "26.0 years"

// One line that a POSIX shell splits into exactly these words. Only what needs quotes gets them.
std::string shell_command(const std::vector<std::string>& words);

}  // namespace kinghunt
