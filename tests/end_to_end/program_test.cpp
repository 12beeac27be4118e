// Contest solutions, verified as they are.
#include "tests/support/solution.hpp"
#include "verifier/system/files.hpp"

namespace kinghunt::test {

using nlohmann::json;

TEST_CASE("a counterexample outlasts the limits of a run that counts all starts",
          "[program][slow]") {
  const Sandbox box;
  const std::string file =
      Solution{.globals = "int moved;",
               .think =
                   "if (!moved && x == 2 && y == 2 && a.piece[2].x == -4 && a.piece[2].y == -4) "
                   "return 1; moved = 1;"}
          .write(box);
  const Ran ran =
      verify_until(box, "radius 2 searched",
                   {file, "--all", "--radius", "40", "--memory-limit", "64M", "--threads", "2"});
  CHECK(ran.exit_code == 1);
}

TEST_CASE("A winning program is proved, whatever the threads", "[program]") {
  const Sandbox box;
  const json result =
      verify_program(box, program_fixture("relative.cpp"), {"--radius", "2", "--threads", "1"});
  CHECK(result["verdict"] == "proved");
  CHECK(result["starts"]["won"] == 101'960);
  CHECK_THAT(result["notes"].dump(), Containing("111-bit hash"));
  for (const char* threads : {"2", "8"}) {
    CHECK(without_run(verify_program(box, program_fixture("relative.cpp"),
                                     {"--radius", "2", "--threads", threads})) ==
          without_run(result));
  }

  for (const std::string shard : {"1", "2"}) {
    box.kinghunt({"verify", program_fixture("relative.cpp"), "--radius", "2", "--shard",
                  shard + "/2", "--out", shard});
  }
  CHECK(box.result("1")["shard"]["split"] == 3);
  CHECK(box.kinghunt({"merge", "1/result.json", "2/result.json"}).exit_code == 0);
  CHECK(without_run(box.result()) == without_run(result));

  const json short_games = verify_program(box, program_fixture("relative.cpp"),
                                          {"--radius", "2", "--max-moves", "17", "--all"});
  CHECK(short_games["counterexample"]["kind"] == "too-long");
  CHECK(short_games["starts"]["lost"] == result["mate_lengths"]["18"]);
}

// The sanitizers would leave too little of the time limit.
TEST_CASE("A program's proof keeps the radii that it finished in time", "[program][slow]") {
  const Sandbox box;
  const std::string file = Solution{}.write(box);
  check_proved_as_usual(verify_program(box, file));  // So that the builds are cached.
  const json stopped = verify_program(box, file, {"--time-limit", "10"});
  CHECK(stopped["verdict"] == "incomplete");
  CHECK(stopped["proved_radius"] >= 1);
  CHECK(stopped["starts"]["won"] >= 264);
}

TEST_CASE("A program's shards merge across folders, but not across flags", "[program]") {
  const Sandbox box;
  const auto run_shard = [&](const std::string& index, const std::string& compiler) {
    box.write(index + "/fences.h", read_file(program_fixture("fences.h")));
    const std::string file =
        Solution{.globals = "#include <cassert>\nvoid check(int n) { assert(n); }",
                 .file = index + "/solution.cpp"}
            .write(box);
    REQUIRE(box.run({"env", "CXX=" + compiler, program_path(), "verify", file, "--radius", "1",
                     "--shard", index + "/2", "--out", index + "/out"})
                .exit_code == 0);
  };
  const Command merge{"merge", "1/out/result.json", "2/out/result.json"};
  run_shard("1", "c++");
  run_shard("2", "c++");
  CHECK(box.kinghunt(merge).exit_code == 0);
  run_shard("2", "c++ -funsigned-char");
  CHECK_THAT(box.kinghunt(merge).err, Containing("another build"));
}

TEST_CASE("An exported strategy has the same games as a program", "[program]") {
  const Sandbox box;
  REQUIRE(box.kinghunt({"export", "simple", "-o", "submission.cpp"}).exit_code == 0);
  const json program = verify_program(box, "submission.cpp");
  CHECK(program["verdict"] == "proved");
  CHECK(program["mate_lengths"] == verify_program(box, "simple")["mate_lengths"]);
}

TEST_CASE("Sample programs get the right verdicts", "[program][slow]") {
  const Sandbox box;
  SECTION("streams, containers and an early exit") {
    check_proved_as_usual(verify_program(box, program_fixture("candidates.cpp")));
  }
  SECTION("a large board, and a fault in one start") {
    const json result = verify_program(box, program_fixture("grid.c"), {"--radius", "1", "--all"});
    CHECK(result["counterexample"]["kind"] == "illegal-move");
    CHECK(result["counterexample"]["start"] == json{1, -1, 0, 0, -1, 0, -1, 1});
    CHECK(result["starts"]["lost"] == 1);
  }
  SECTION("lines and recursion, and a fault deep in a game") {
    const json failure = verify_program(box, program_fixture("lines.cpp"))["counterexample"];
    CHECK(failure["kind"] == "crash");
    CHECK(failure["moves"].size() == 8);
  }
  SECTION("a slow search") {
    CHECK(verify_program(box, program_fixture("lookahead.cpp"), {})["verdict"] == "refuted");
  }
}

TEST_CASE("A program that loses most starts loses the known number", "[program][slow]") {
  const Sandbox box;
  const auto [radius, lost] = GENERATE(table<std::string, int>({{"1", 190}, {"2", 76'817}}));
  CHECK(verify_program(box, program_fixture("corridor.cpp"),
                       {"--radius", radius, "--all"})["starts"]["lost"] == lost);
}

TEST_CASE("One solution has the same games in C++ and in Pascal", "[program][slow]") {
  const Sandbox box;
  const json pascal = verify_program(box, source_path("tests/fixtures/ordinary/ordinary.pas"));
  CHECK(pascal["verdict"] == "proved");
  CHECK_THAT(pascal["run"]["log"].dump(), !Containing("stay apart"));
  CHECK(pascal["mate_lengths"] ==
        verify_program(box, source_path("tests/fixtures/ordinary/ordinary.cpp"))["mate_lengths"]);
}

TEST_CASE("A program's proof keeps to its memory limit", "[program][slow]") {
  const json result = verify_program(
      Solution{.globals = "unsigned history;",
               .think = "history = 31 * history + 3 * x + y; if (history == 123456789) fflush(0);"},
      {"--radius", "3", "--time-limit", "12", "--memory-limit", "96M", "--threads", "2"});
  CHECK(result["verdict"] == "incomplete");
  CHECK(result["run"]["peak_memory_bytes"] <= 96 << 20);
}

TEST_CASE("A program's proof can be audited", "[program]") {
  const json result = verify_program(Solution{}, {"--radius", "1", "--audit"});
  check_proved_as_usual(result);
  CHECK(result["audited"] == true);
}

TEST_CASE("Far starts are sampled before the search reaches them", "[program]") {
  const json result = verify_program(Solution{.think = "if (x == 10) o.dx = 200;"}, {});
  CHECK(result["proved_radius"] <= 2);
  CHECK(result["counterexample"]["start"][0] == 10);
}

TEST_CASE("A program whose games never meet is hunted between turns of its proof", "[program]") {
  const json result = verify_program(
      Solution{.globals = "volatile unsigned long history; int moves;",
               .think = "history = 31 * history + 3 * x + y; if (++moves == 28) o.dx = 200;"},
      {"--time-limit", "none"});
  CHECK(result["verdict"] == "refuted");
  CHECK(result["counterexample"]["moves"].size() == 28);
  CHECK_THAT(result["run"].dump(), Containing("hunt"));
}

TEST_CASE("A changed header is not hidden by the cache", "[program]") {
  const Sandbox box;
  const std::string file =
      Solution{.globals = R"(#include "reach.h")", .think = "o.dx *= REACH;"}.write(box);
  box.write("reach.h", "#define REACH 1\n");
  CHECK(verify_program(box, file)["verdict"] == "proved");
  box.kinghunt({"verify", file, "--radius", "1", "--shard", "1/2", "--out", "old"});
  box.write("reach.h", "#define REACH 2\n");
  box.kinghunt({"verify", file, "--radius", "1", "--shard", "2/2", "--out", "new"});
  CHECK_THAT(box.kinghunt({"merge", "old/result.json", "new/result.json"}).err,
             Containing("another build"));
  CHECK(verify_program(box, file)["verdict"] == "refuted");
  box.write("reach.h", "#define REACH oops\n");
  const Ran ran = box.kinghunt({"verify", file});
  CHECK(ran.exit_code == 2);
  CHECK_THAT(ran.err, Containing("oops"));
}

}  // namespace kinghunt::test
