// A solution's output is heard alike however it is cut, and each move as it was printed.
#include "verifier/referee/protocol.hpp"

#include <string>

#include "reports/notation.hpp"
#include "tests/fuzz/fuzz.hpp"

using namespace kinghunt;

namespace {

struct Hearing {
  std::string moves;  // A space after each word.
  std::string fault;

  bool operator==(const Hearing&) const = default;
};

Hearing hear(std::string_view output, std::size_t piece) {
  MoveReader reader;
  Hearing hearing;
  const auto note = [&](MoveReader::Heard heard) {
    if (heard == MoveReader::Heard::MOVE) hearing.moves += to_text(reader.move()) + ' ';
    if (heard == MoveReader::Heard::GARBAGE) hearing.fault = reader.answer().cause;
  };
  for (std::size_t at = 0; at < output.size() && hearing.fault.empty(); at += piece) {
    std::string_view bytes = output.substr(at, piece);
    while (!bytes.empty() && hearing.fault.empty()) note(reader.read(bytes));
  }
  if (reader.mid_move()) expect(reader.unfinished().failure == Failure::PROTOCOL);
  note(reader.finish());
  return hearing;
}

}  // namespace

void fuzz(std::string_view bytes) {
  const Hearing whole = hear(bytes, bytes.size());
  expect(whole == hear(bytes, 1) && is_one_safe_line(whole.fault));

  std::string words;
  for (const char c : std::string(bytes) + ' ') {
    if (!std::string_view(" \t\r\n").contains(c)) {
      words += c;
    } else if (!words.empty() && words.back() != ' ') {
      words += ' ';
    }
  }
  expect(whole.fault.empty() ? words == whole.moves : words.starts_with(whole.moves));
}
