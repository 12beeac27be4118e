#include "reports/notation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <span>

#include "reports/input_error.hpp"
#include "strategy/rules.hpp"

namespace kinghunt {
namespace {

constexpr std::size_t BOARD_NUMBERS = 8;
constexpr std::size_t EXCERPT_BYTES = 40;

// A strategy can name a piece that does not exist, and that move must not read back as legal.
constexpr Piece NO_SUCH_PIECE{KING + 1};

// What a web page, a PDF or an editor leaves in pasted text, and what it stands for.
constexpr std::pair<std::string_view, char> LOOKALIKES[] = {
    {"\u2212", '-'}, {"\u2013", '-'}, {"\u2011", '-'}, {"\uFEFF", ' '}, {"\u00A0", ' '},
    {"\u2009", ' '}, {"\u202F", ' '}, {"\u200B", ' '}, {"\u3000", ' '}};

std::string without_lookalikes(std::string_view text) {
  std::string plain;
  while (!text.empty()) {
    const auto* found =
        std::find_if(std::begin(LOOKALIKES), std::end(LOOKALIKES),
                     [&](const auto& lookalike) { return text.starts_with(lookalike.first); });
    const bool is_plain = found == std::end(LOOKALIKES);
    plain += is_plain ? text.front() : found->second;
    text.remove_prefix(is_plain ? 1 : found->first.size());
  }
  return plain;
}

// Takes the next word off `text`; empty at the end.
std::string_view take_word(std::string_view& text) {
  constexpr std::string_view SEPARATORS = " \t\r\n\v\f,;()[]{}";
  text.remove_prefix(std::min(text.find_first_not_of(SEPARATORS), text.size()));
  const std::string_view word = text.substr(0, text.find_first_of(SEPARATORS));
  text.remove_prefix(word.size());
  return word;
}

std::errc parse_int(std::string_view word, int& number) {
  if (word.starts_with('+') && !word.starts_with("+-")) word.remove_prefix(1);
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
  return end == word.data() + word.size() ? error : std::errc::invalid_argument;
}

std::vector<int> parse_numbers(std::string_view typed) {
  const std::string plain = without_lookalikes(typed);
  std::string_view text = plain;
  std::vector<int> numbers;
  for (std::string_view word = take_word(text); !word.empty(); word = take_word(text)) {
    int number = 0;
    const std::errc error = parse_int(word, number);
    if (error == std::errc::invalid_argument) {
      throw InputError(excerpt(word) + " is not a whole number");
    }
    if (error != std::errc{} || number < -MAX_COORDINATE || number > MAX_COORDINATE) {
      throw InputError(fmt::format("{0} is too large: numbers go from -{1} to {1}", excerpt(word),
                                   MAX_COORDINATE));
    }
    numbers.push_back(number);
  }
  return numbers;
}

Board to_board(std::span<const int> n) {
  if (n.size() != BOARD_NUMBERS) {
    throw InputError(fmt::format(
        "a position is 8 numbers, x and y of the black king, R1, R2 and the white king; found {}",
        n.size()));
  }
  return {{n[0], n[1]}, {n[2], n[3]}, {n[4], n[5]}, {n[6], n[7]}};
}

std::vector<Square> to_replies(std::span<const int> numbers) {
  std::vector<Square> steps;
  for (; !numbers.empty(); numbers = numbers.subspan(2)) {
    const auto wrong = [&](std::string_view why) {
      return InputError(fmt::format("reply {} {}", steps.size() + 1, why));
    };
    if (numbers.size() == 1) throw wrong("has dx but no dy");
    const Square step{numbers[0], numbers[1]};
    if (!within(step, 1)) {
      throw wrong(
          fmt::format("is {}, but dx and dy of a king's step are -1, 0 or 1", to_text(step)));
    }
    if (step != Square{0, 0}) {
      steps.push_back(step);
    } else if (numbers.size() > 2) {
      throw wrong("is 0 0, which ends the game, but more numbers follow");
    }
  }
  return steps;
}

std::string why_illegal(const Board& start) {
  const Position p = relative(start);
  const std::pair<std::string_view, Square> pieces[] = {{"the black king", start.black},
                                                        {"R1", start.rook1},
                                                        {"R2", start.rook2},
                                                        {"the white king", start.king}};
  for (const auto* a = std::begin(pieces); a != std::end(pieces); ++a) {
    for (const auto* b = a + 1; b != std::end(pieces); ++b) {
      if (a->second != b->second) continue;
      return fmt::format("{} and {} are both on {}", a->first, b->first, to_text(a->second));
    }
  }
  if (within(p.king, 1)) {
    return fmt::format("the kings on {} and {} are next to each other", to_text(start.black),
                       to_text(start.king));
  }
  const bool first_checks =
      in_check({p.rook1, p.rook1, p.king}) && !on_path(p.rook1, {0, 0}, p.rook2);
  const Piece rook = first_checks ? ROOK1 : ROOK2;
  return fmt::format("{} on {} gives check with White to move", name_of(rook),
                     to_text(start.black + p[rook]));
}

}  // namespace

std::string to_text(Square square) { return fmt::format("({}, {})", square.x, square.y); }

std::string to_text(Move move) {
  return fmt::format("{} {} {}", name_of(move.piece), move.step.x, move.step.y);
}

std::string to_text(const Board& b) {
  return fmt::format("{} {} {} {} {} {} {} {}", b.black.x, b.black.y, b.rook1.x, b.rook1.y,
                     b.rook2.x, b.rook2.y, b.king.x, b.king.y);
}

std::string step_text(Square step) { return fmt::format("{} {}", step.x, step.y); }

std::string excerpt(std::string_view text) {
  return fmt::format("{:?}{}", text.substr(0, EXCERPT_BYTES),
                     text.size() > EXCERPT_BYTES ? "..." : "");
}

std::optional<int> parse_whole(std::string_view word) {
  int number = 0;
  return parse_int(word, number) == std::errc{} ? std::optional(number) : std::nullopt;
}

std::optional<Move> parse_move(std::string_view text) {
  const std::string_view name = take_word(text);
  Square step{};
  if (parse_int(take_word(text), step.x) != std::errc{} ||
      parse_int(take_word(text), step.y) != std::errc{} || !take_word(text).empty()) {
    return std::nullopt;
  }
  for (const Piece piece : {ROOK1, ROOK2, KING, NO_SUCH_PIECE}) {
    if (name == name_of(piece)) return Move{piece, step};
  }
  return std::nullopt;
}

std::string judge_input(const Game& game) {
  std::string text = to_text(game.start) + '\n';
  for (const Square step : game.replies) text += step_text(step) + '\n';
  return text + "0 0\n";
}

Board parse_board(std::string_view text) { return to_board(parse_numbers(text)); }

std::vector<Square> parse_replies(std::string_view text) { return to_replies(parse_numbers(text)); }

Game parse_judge_input(std::string_view text) {
  const std::vector<int> numbers = parse_numbers(text);
  const std::span<const int> all = numbers;
  return {.start = to_board(all.first(std::min(all.size(), BOARD_NUMBERS))),
          .replies = to_replies(all.subspan(BOARD_NUMBERS))};
}

void require_legal_start(const Board& start) {
  if (!is_legal_start(relative(start))) throw InputError("illegal position: " + why_illegal(start));
}

}  // namespace kinghunt
