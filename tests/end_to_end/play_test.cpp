// kinghunt play, with a person's typing as its input.
#include "tests/support/commands.hpp"

using namespace kinghunt;
using namespace kinghunt::test;

namespace {

// The first rook shuffles along a distant rank, so Black may go anywhere.
const Command AGAINST_SHUFFLE{
    "play",        "--start", "0 0 20 20 30 30 9 9",
    "--max-moves", "3",       source_path("tests/fixtures/processes/shuffle.sh")};

}  // namespace

TEST_CASE("a person steps, takes a step back and saves the game", "[play]") {
  const Sandbox box;
  box.write("mine.cpp", "precious");
  const Ran ran = box.kinghunt(
      AGAINST_SHUFFLE,
      "undo\n2 0\n(1, 0)\r\nUNDO\n\n NW \n0 -1\nsave mine.cpp\nsave my game.in\nquit\n");
  CHECK(ran.exit_code == 1);
  CHECK_THAT(ran.out, Containing("no step yet") && Containing("Your steps: 0 1 (n), 1 1 (ne)") &&
                          Containing("You win. No mate by move 3.") &&
                          Containing("mine.cpp exists"));
  CHECK(box.read("mine.cpp") == "precious");
  CHECK(box.read("my game.in") == "0 0 20 20 30 30 9 9\n-1 1\n0 -1\n0 0\n");
}

TEST_CASE("a step onto an attacked square is refused, and the built-in strategy mates", "[play]") {
  std::string typed = "sw\n";
  for (int move = 0; move < 25; ++move) typed += "auto\n";
  const Ran ran = Sandbox().kinghunt({"play", "--start", "3 2 0 3 2 0 1 0"}, typed);
  CHECK(ran.exit_code == 0);
  CHECK_THAT(ran.out, Containing("That square is attacked.") && Containing("would mate in") &&
                          Containing("Mate at move") && Containing("The game is over."));
}

TEST_CASE("play refuses an illegal start, and ends with its input", "[play]") {
  const Sandbox box;
  check_bad_input(box.kinghunt({"play", "--start", "0 0 2 2 3 3 1 1"}), "next to each other");
  CHECK(box.kinghunt({"play"}).exit_code == 0);
}
