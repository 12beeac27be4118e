// kinghunt show: one position, and how the built-in strategy wins it.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <iostream>

#include "reports/diagram.hpp"
#include "reports/notation.hpp"
#include "verifier/cli/commands.hpp"
#include "verifier/players/strategy/verify_strategy.hpp"

namespace kinghunt {

int show(const std::vector<std::string>& position_words) {
  const Board board = parse_board(fmt::format("{}", fmt::join(position_words, " ")));
  // An illegal position is worth seeing too.
  std::cout << fmt::format("{}\n{}\n", draw_board(board), BOARD_LEGEND) << std::flush;
  require_legal_start(board);

  const Refereed longest = longest_game(board);
  const Game& game = longest.game;
  std::cout << '\n';
  if (!game.moves.empty()) {
    std::cout << fmt::format("The built-in strategy plays {} ({}).\n", to_text(game.moves.front()),
                             game.rules.front());
  }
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

}  // namespace kinghunt
