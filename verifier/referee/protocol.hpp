// Reads a solution's output as a judge does: as words, with any blanks and line breaks between.
//
// - A move is R1, R2 or K and two integers in the plain form that every judge accepts: no "+1",
//   "01" or "-0".
// - It counts once a blank, a line break or the end of the output follows it. Until then "R1 0 1"
//   might still become "R1 0 12", so a solution that omits the line break is never answered.
// - Whatever follows a move is the beginning of the next one, however early it was printed. What
//   follows the last move of a game is never read.
//
// The outcome does not depend on how the bytes are cut into pieces.
#pragma once

#include <array>
#include <charconv>
#include <cstdint>
#include <string_view>

#include "verifier/referee/referee.hpp"

namespace kinghunt {

// Trivially copyable. Only answer() and unfinished() allocate.
class MoveReader {
 public:
  enum class Heard { NOTHING_YET, MOVE, GARBAGE };

  // More blanks than this within and before one move are a flood.
  static constexpr std::uint32_t MAX_BLANKS = 1 << 16;

  // Takes bytes off the front until it has heard a move or garbage. The caller keeps the rest
  // for the next move. After garbage the reader hears nothing else.
  Heard read(std::string_view& bytes) {
    if (fault_ != Fault::NONE) return Heard::GARBAGE;
    Heard heard = Heard::NOTHING_YET;
    std::string_view rest = bytes;  // A local copy stays in registers.
    for (; heard == Heard::NOTHING_YET && !rest.empty(); rest.remove_prefix(1)) {
      heard = take(rest.front());
    }
    bytes = rest;
    return heard;
  }

  // The output has ended. Half a move is garbage; NOTHING_YET means that none was begun.
  Heard finish();

  // After MOVE.
  [[nodiscard]] Move move() const { return move_; }
  // After MOVE or GARBAGE: the move, or a protocol failure that quotes the output.
  [[nodiscard]] Answer answer() const;

  // Whether a move is begun and not complete. If the solution then waits for the reply, it will
  // wait for ever, and unfinished() is the protocol failure to report.
  [[nodiscard]] bool mid_move() const { return words_ != 0 || length_ != 0; }
  [[nodiscard]] Answer unfinished() const;

  // As in testlib, which takes a vertical tab or a form feed for part of a word.
  static constexpr bool is_blank(char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; }

 private:
  enum class Fault : std::uint8_t { NONE, BAD_WORD, HUGE_NUMBER, CUT_SHORT, FLOOD };

  [[nodiscard]] std::string_view word() const { return {word_.data(), length_}; }
  [[nodiscard]] std::string move_so_far() const;

  Heard fail(Fault fault) {
    fault_ = fault;
    return Heard::GARBAGE;
  }

  Heard take(char c) {
    if (is_blank(c)) {
      if (length_ != 0) return end_word();
      return ++blanks_ > MAX_BLANKS ? fail(Fault::FLOOD) : Heard::NOTHING_YET;
    }
    word_[length_++] = c;
    return length_ == word_.size() ? end_word() : Heard::NOTHING_YET;  // No valid word is so long.
  }

  Heard end_word() {
    const Fault fault =
        words_ == 0 ? take_piece() : take_number(words_ == 1 ? move_.step.x : move_.step.y);
    if (fault != Fault::NONE) return fail(fault);
    length_ = 0;
    if (++words_ < 3) return Heard::NOTHING_YET;
    words_ = 0;
    blanks_ = 0;
    return Heard::MOVE;
  }

  Fault take_piece() {
    if (word() != "K" && word() != "R1" && word() != "R2") return Fault::BAD_WORD;
    move_.piece = length_ == 1 ? KING : word_[1] == '1' ? ROOK1 : ROOK2;
    return Fault::NONE;
  }

  Fault take_number(int& number) const {
    const char* const last = word_.data() + length_;
    const auto [end, error] = std::from_chars(word_.data(), last, number);
    const bool padded = length_ > 1 && word_[word_[0] == '-' ? 1 : 0] == '0';
    if (end != last || padded) return Fault::BAD_WORD;
    return error == std::errc{} ? Fault::NONE : Fault::HUGE_NUMBER;
  }

  Move move_{};
  std::uint32_t blanks_ = 0;
  std::uint8_t words_ = 0;  // Complete words of this move.
  std::uint8_t length_ = 0;
  Fault fault_ = Fault::NONE;
  std::array<char, 41> word_{};  // One more than an excerpt shows, so that it marks the cut.
};

}  // namespace kinghunt
