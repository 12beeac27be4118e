// kinghunt show: one position, and how the built-in strategy wins it.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <iostream>

#include "reports/diagram.hpp"
#include "reports/input_error.hpp"
#include "reports/notation.hpp"
#include "verifier/cli/commands.hpp"
#include "verifier/players/strategy/builtin.hpp"
#include "verifier/system/stop.hpp"
#include "verifier/verdict/verify_strategy.hpp"

namespace kinghunt {
namespace {

constexpr int MAX_DISTANCE = 1000;

Refereed search_defences(const Board& board) try {
  return longest_game(board);
} catch (const Stopped&) {
  throw Stopped("the pieces are too far apart to search every defence");
}

int show(const std::vector<std::string>& position_words) {
  const Board board = parse_board(fmt::format("{}", fmt::join(position_words, " ")));
  // An illegal position is worth seeing too.
  std::cout << fmt::format("{}\n{}\n", draw_board(board), BOARD_LEGEND) << std::flush;
  require_legal_start(board);

  const auto [rook1, rook2, king] = relative(board);
  if (std::max({distance(rook1), distance(rook2), distance(king)}) > MAX_DISTANCE) {
    throw InputError(fmt::format("a piece is over {} squares from the black king", MAX_DISTANCE));
  }

  const Answer answer = strategy_contestant(std::string(DEFAULT_STRATEGY))->begin(board);
  std::cout << fmt::format("\nThe built-in strategy plays {} ({}).\n", to_text(answer.move),
                           answer.rule)
            << std::flush;

  const Refereed longest = search_defences(board);
  const Game& game = longest.game;
  std::cout << (longest.mate
                    ? fmt::format("Mate in {} against the best defence.\n", game.moves.size())
                    : fmt::format("It does not win from here. {}\n", longest.cause));

  std::vector<std::string> steps;
  for (const Square step : game.replies) steps.push_back(fmt::format("{} {}", step.x, step.y));
  if (!steps.empty()) {
    std::cout << fmt::format("To see that game: kinghunt replay --start '{}' --replies '{}'\n",
                             to_text(board), fmt::join(steps, ", "));
  }
  return longest.mate ? HOLDS : REFUTED;
}

}  // namespace

void add_show(Subcommand program) {
  Subcommand command =
      program.add("show", "Draw a position BX BY R1X R1Y R2X R2Y KX KY, with the best move",
                  "  kinghunt show 3 2 0 3 2 0 1 0");
  command.takes_all_words(command.runs(show));  // "-1,2" is a square, not an option.
}

}  // namespace kinghunt
