// Boards and games, as text and as the page draws them.
#include <limits>

#include "reports/board_view.hpp"
#include "reports/diagram.hpp"
#include "reports/transcript.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/samples.hpp"

using namespace kinghunt;
using namespace kinghunt::test;

TEST_CASE("a board shows attacks in real coordinates, and stays small", "[reports]") {
  CHECK(draw_board({{3, 2}, {-900, 3}, {2, 0}, {5, 2}}) ==
        " 4     x      .    x    .    .    .\n"
        " 3    R1      x    x    x    x    x\n"
        " 2     x      .    x    k    x    K\n"
        " 1     x      .    x    .    x    x\n"
        " 0     x      x   R2    x    x    x\n"
        "    -900 ~    1    2    3    4    5\n");
}

TEST_CASE("views show Black's options, the mate and an illegal move", "[reports]") {
  const std::vector<BoardView> views = views_of(SAMPLE);
  REQUIRE(views.size() == 10);
  CHECK(views[1].options == std::vector<Square>{{3, 1}, {2, 2}});
  CHECK(views[9].caption == "R2 goes to (4, 2). Mate.");

  const Game wild{SAMPLE.start, {{ROOK1, {std::numeric_limits<int>::max(), 0}}}, {""}};
  CHECK(views_of(wild).back().fails);
  CHECK(views_of(wild).back().board == SAMPLE.start);
  CHECK_THAT(transcript(wild), Containing("The start"));
}

TEST_CASE("a long chase is followed on the page and summed up in text", "[reports]") {
  const BoardView last = views_of(longest_chase()).back();
  CHECK(last.board.black == Square{-249, 0});
  CHECK(distance(last.board.black, last.centre) < VIEW_REACH);
  CHECK_THAT(transcript(longest_chase()), Containing("the same up to move 249"));

  Game dance{{{0, 0}, {50, 9}, {60, -9}, {20, 20}}};
  for (int move = 0; move < 21; ++move) {
    dance.moves.push_back({KING, {move % 2 == 0 ? 1 : -1, 0}});
    dance.rules.emplace_back();
    if (move < 20) dance.replies.push_back({move % 2 == 0 ? -1 : 1, 0});
  }
  CHECK_THAT(transcript(dance), Containing("the same 2 moves up to move 20\n  21  K 1 0\n"));
}

TEST_CASE("two boards side by side have the same files and ranks", "[reports]") {
  const Game far_move{SAMPLE.start, {{ROOK1, {0, 40}}}, {""}};
  const std::vector<Board> boards = boards_of(far_move);
  CHECK(draw_board(boards[0]).size() < draw_board(boards[0], boards[1]).size());
  CHECK_THAT(transcript(far_move), Containing("\n43   x  .  x  .  .  .      43  R1  x"));
}

TEST_CASE("a rule's example is the position before its move", "[reports]") {
  const Position asked = relative(SAMPLE.start);
  const BoardView view = view_of({1, 3, asked, SAMPLE.moves[0]});
  CHECK(relative(view.board) == asked);
  CHECK(view.arrow.value_or(Arrow{}).from == asked.rook2);
}

TEST_CASE("a move is wasted if no fewer moves are needed after it", "[reports]") {
  const std::vector<std::optional<int>> needs{4, 3, 3, std::nullopt, 1};
  std::size_t asked = 0;
  const std::vector<Pace> pace = pace_of(SAMPLE, [&](const Board&) { return needs.at(asked++); });
  std::string marks;
  for (const Pace& move : pace) marks += to_text(move) + ' ';
  CHECK(marks == "4 3? 3 - 1 ");
  CHECK_THAT(transcript(SAMPLE, pace), Containing("   2  R1 4 0      -1  1  3?     open\n"));
}
