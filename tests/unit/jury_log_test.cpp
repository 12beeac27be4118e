// A whole game as the jury's log, as boards and in Infinite Chess Notation.
#include <climits>

#include "reports/jury_log.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/samples.hpp"
#include "verifier/referee/stored_game.hpp"

using namespace kinghunt;
using namespace kinghunt::test;

TEST_CASE("the statement's sample gives the statement's log", "[jury_log]") {
  CHECK(stored_game(result_holding(SAMPLE)).mate);
  CHECK(jury_log(SAMPLE, "") == sample_file("game.log"));
  CHECK(infinite_chess_notation(SAMPLE) ==
        "w 1 k3,2|R0,3|R2,0|K1,0 "
        "2,0>4,0|3,2>3,1|0,3>4,3|3,1>2,2|4,0>4,1|2,2>3,2|1,0>2,0|3,2>2,2|4,1>4,2\n");
  CHECK_THAT(board_log(SAMPLE, ""),
             Containing("Black goes to (3, 1).\n\nMove 2: R1 4 0 (open)\n") &&
                 Containing("\nMate at move 5.\n"));
}

TEST_CASE("a log shows how White lost", "[jury_log]") {
  CHECK_THAT(jury_log(HANGS_A_ROOK, "Why."),
             Containing("OK.\nAlex moved king to (3 3) and took the 1st rook\n"
                        "Game over! Max loses. Why.\n"));
  CHECK_THAT(infinite_chess_notation(HANGS_A_ROOK), Containing("|0,3>3,3|4,2>3,3\n"));
  CHECK_THAT(board_log(HANGS_A_ROOK, "Why."), Containing("Black takes R1 on (3, 3).\n\nWhy.\n"));

  const Game wild{SAMPLE.start, {{ROOK2, {INT_MAX, 0}}}, {"\x1b[2J"}};
  CHECK_THAT(jury_log(wild, ""), Containing("Max moves 2nd rook to (2147483649 0)...\nGame over!"));
  CHECK(infinite_chess_notation(wild) == "w 1 k3,2|R0,3|R2,0|K1,0\n");
  CHECK_THAT(board_log(wild, "\x1b[2J") + jury_log(wild, "\x1b[2J"), !Containing("\x1b"));

  CHECK_THAT(jury_log({SAMPLE.start}, ""), Containing(".\nTurn 1\nGame over!"));
  const Game stalemate{{{0, 0}, {1, 1}, {1, -5}, {-2, 0}}, {{ROOK2, {0, 4}}}};
  CHECK_THAT(jury_log(stalemate, ""), Containing("to go :-(\nGame over! Max loses."));
}
