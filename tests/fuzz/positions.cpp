// Typed text is refused in one safe line, or reads back as itself and can be drawn.
#include "reports/diagram.hpp"
#include "reports/input_error.hpp"
#include "reports/notation.hpp"
#include "tests/fuzz/fuzz.hpp"

using namespace kinghunt;

void fuzz(std::string_view bytes) {
  if (const auto move = parse_move(bytes)) expect(parse_move(to_text(*move)) == move);
  Game game;
  try {
    game = parse_judge_input(bytes);
    expect(draw_board(game.start).size() < 20'000);
    require_legal_start(game.start);
  } catch (const InputError& error) {
    return expect(is_one_safe_line(error.what()));
  }
  const Game again = parse_judge_input(judge_input(game));
  expect(again.start == game.start && again.replies == game.replies);
}
