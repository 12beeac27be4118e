#include "verifier/referee/protocol.hpp"

#include <fmt/format.h>

#include "reports/notation.hpp"

namespace kinghunt {
namespace {

Answer printed(const std::string& what) {
  return Answer::failed(Failure::PROTOCOL, "the solution printed " + what);
}

}  // namespace

MoveReader::Heard MoveReader::finish() {
  std::string_view line_break = "\n";
  const Heard heard = read(line_break);
  return heard == Heard::NOTHING_YET && mid_move() ? fail(Fault::CUT_SHORT) : heard;
}

std::string MoveReader::move_so_far() const {
  std::string text;
  if (words_ > 0) text += name_of(move_.piece);
  if (words_ > 1) text += fmt::format(" {}", move_.step.x);
  if (words_ > 0 && length_ > 0) text += ' ';
  return excerpt(text.append(word()));
}

Answer MoveReader::answer() const {
  switch (fault_) {
    case Fault::NONE: return {move_};
    case Fault::FLOOD: return printed(fmt::format("over {} blanks and no move", MAX_BLANKS));
    case Fault::CUT_SHORT: return printed(move_so_far() + ", and its output ended in mid-move");
    case Fault::HUGE_NUMBER: return printed(move_so_far() + ", a number too large for any move");
    default:
      return printed(words_ == 0 ? move_so_far() + " where R1, R2 or K was due"
                                 : fmt::format("{} where a plain integer was due for {}",
                                               excerpt(word()), words_ == 1 ? "dx" : "dy"));
  }
}

Answer MoveReader::unfinished() const {
  MoveReader ended = *this;
  if (ended.finish() == Heard::MOVE) return printed(move_so_far() + " with no line break after it");
  if (ended.fault_ == Fault::CUT_SHORT) return printed(move_so_far() + ", only part of a move");
  return ended.answer();
}

}  // namespace kinghunt
