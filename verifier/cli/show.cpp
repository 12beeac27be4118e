// kinghunt show: one position, and how the built-in strategy wins it.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <iostream>

#include "reports/diagram.hpp"
#include "reports/input_error.hpp"
#include "reports/notation.hpp"
#include "reports/wording.hpp"
#include "verifier/cli/commands.hpp"
#include "verifier/grade/longest_defence.hpp"
#include "verifier/players/strategy/builtin.hpp"
#include "verifier/system/stop.hpp"
#include "verifier/verdict/verify_strategy.hpp"

namespace kinghunt {
namespace {

constexpr int MAX_DISTANCE = 1000;

constexpr std::size_t WIDE_BEAM = 2000;
// A longer game has more defences than the exhaustive search would try before it gives up.
constexpr std::size_t MOST_MOVES_TO_SEARCH = 60;

struct LongestFound {
  Refereed played;
  bool searched_every_defence = false;
};

LongestFound search_defences(const Board& board, Contestant& builtin) {
  const Defender black = scripted(longest_defence(board, WIDE_BEAM).replies);
  const Refereed found = referee(builtin, board, black, MAX_MOVE_LIMIT);
  if (found.game.moves.size() > MOST_MOVES_TO_SEARCH) return {found};
  try {
    return {longest_game(board), true};
  } catch (const Stopped&) {
    return {found};
  }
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

  const std::unique_ptr<Contestant> builtin = strategy_contestant(std::string(DEFAULT_STRATEGY));
  const Answer answer = builtin->begin(board);
  std::cout << fmt::format("\nThe built-in strategy plays {} ({}).\n", to_text(answer.move),
                           answer.rule)
            << std::flush;

  const auto [longest, searched_every_defence] = search_defences(board, *builtin);
  const int moves = static_cast<int>(longest.game.moves.size());
  if (!longest.mate) {
    std::cout << fmt::format("It does not win from here. {}\n", longest.cause);
  } else if (searched_every_defence) {
    std::cout << fmt::format("Mate in {} against the best defence.\n", moves);
  } else {
    std::cout << fmt::format(
        "Mate in {} against the longest defence found; there are too many to try them all.\n",
        moves);
  }
  if (!longest.game.replies.empty()) {
    std::cout << fmt::format("To see that game: {}\n",
                             replay_command(longest.game, {}, std::max(moves, CONTEST_MOVE_LIMIT)));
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
