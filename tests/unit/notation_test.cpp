// Positions, moves and replies as people type them.
#include <climits>

#include "reports/notation.hpp"
#include "strategy/rules.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/samples.hpp"

using namespace kinghunt;
using namespace kinghunt::test;

TEST_CASE("a position is read as people type it", "[notation]") {
  const Board expected{{-3, 2}, {0, 3}, {2, 0}, {1, -10}};
  for (const char* typed :
       {"-3 2 0 3 2 0 1 -10", "-3,2,0,3,2,0,1,-10\n", "(-3, 2) (0, 3) (2, 0) (1, -10)",
        "[[-3,2],[0,3],[2,0],[1,-10]]", "\uFEFF-3 2\r\n0 3\r\n\r\n2 0\r\n1\t-10\r\n",
        "\u22123 +2; 0 03; 2 -0; 1\u00A0\u201310"}) {
    CAPTURE(typed);
    CHECK(parse_board(typed) == expected);
  }
  CHECK(to_text(expected) == "-3 2 0 3 2 0 1 -10");
}

TEST_CASE("doubtful input is refused with the reason", "[notation]") {
  for (const auto& [typed, reason] : std::vector<std::pair<std::string, std::string>>{
           {"", "found 0"},
           {"3 2 0 3 2 0 1", "found 7"},
           {"3 2 0 3 2 0 1.5 0", "\"1.5\" is not a whole number"},
           {"3-2 0 3 2 0 1 0", "\"3-2\" is not"},
           {"- 3 2 0 3 2 0 1 0", "\"-\" is not"},
           {"+-3 2 0 3 2 0 1 0", "\"+-3\" is not"},
           {"\x1b[2J", "\"\\x1b\" is not"},
           {"3 2 0 3 2 0 1 1000001", "too large"},
           {"3 2 0 3 2 0 1 -2147483648", "too large"},
           {"3 2 0 3 2 0 1 " + std::string(500, '9'), "9\"... is too large"},
           {"3 2 0 3 2 0 1 0 1", "reply 1 has dx but no dy"},
           {"3 2 0 3 2 0 1 0 1 1 2 0", "reply 2 is (2, 0)"},
           {"3 2 0 3 2 0 1 0 0 0 1 1", "more numbers follow"}}) {
    CHECK_THROWS_WITH(parse_judge_input(typed), Containing(reason));
  }
  CHECK_THROWS_WITH(parse_board("1 2 3 4 5 6 7 8 9"), Containing("found 9"));
}

TEST_CASE("moves and the judge's input read back", "[notation]") {
  CHECK(judge_input(SAMPLE) == sample_file("game.in"));
  CHECK(parse_judge_input(judge_input(SAMPLE)).replies == SAMPLE.replies);
  for (const Move move : {Move{ROOK1, {-100, 0}}, Move{KING, {INT_MIN, INT_MAX}}, Move{ROOK2}}) {
    CHECK(parse_move(to_text(move)) == move);
  }
  CHECK(foul(relative(SAMPLE.start), *parse_move(to_text(Move{Piece{7}, {1, 0}}))) ==
        Foul::NO_PIECE);
  for (const char* text : {"", "R3 1 0", "K 1", "K 1 0 0", "K 1.0 0", "R1 0 2147483648"}) {
    CHECK_FALSE(parse_move(text).has_value());
  }
}

TEST_CASE("an illegal start is explained", "[notation]") {
  for (const auto& [board, why] : std::vector<std::pair<std::string, std::string>>{
           {"1 1 1 1 5 5 7 7", "the black king and R1 are both on (1, 1)"},
           {"1 1 3 4 5 5 5 5", "R2 and the white king are both on (5, 5)"},
           {"1 1 3 4 5 5 2 2", "the kings on (1, 1) and (2, 2) are next to each other"},
           {"1 1 1 4 5 5 7 7", "R1 on (1, 4) gives check with White to move"},
           {"1 1 1 9 1 4 7 7", "R2 on (1, 4)"},     // R1 stands behind it.
           {"1 1 1 9 5 1 1 4", "R2 on (5, 1)"}}) {  // The king screens R1.
    CHECK_THROWS_WITH(require_legal_start(parse_board(board)), Containing(why));
  }
  CHECK_NOTHROW(require_legal_start(parse_board("1 1 1 9 5 5 1 4")));
}
