// A verdict is true of the file that is submitted.
#include <random>

#include "strategy/adapter.hpp"
#include "strategy/rules.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/strategies.hpp"
#include "verifier/players/process/process.hpp"
#include "verifier/system/files.hpp"
#include "verifier/toolchain/solution.hpp"
#include "verifier/verdict/choice.hpp"

using namespace kinghunt;
using namespace kinghunt::test;

namespace {

// Builds submission.cpp with nothing but `flags`, and plays it from the rare start.
bool submission_wins(const Sandbox& box, Command flags) {
  flags.insert(flags.begin(), {"g++", "-w", "submission.cpp", "-o", "submission"});
  REQUIRE(box.run(flags).exit_code == 0);
  return box.kinghunt({"replay", "--start", RARE_START, "--", "./submission"}).exit_code == 0;
}

}  // namespace

TEST_CASE("a strategy that loses as another standard, in one position, is not proved",
          "[strategy]") {
  check_unproved({"int& bump(int& n) { return ++n; }",
                  "int n = 0; if (rare) { bump(n) = n + 0; if (n != 0) return {}; }",
                  "as C++14 it loses"});
}

TEST_CASE("a submission that fails as it exits is not proved", "[strategy]") {
  check_unproved({"struct Last { ~Last() { __builtin_abort(); } } last;", "", "exits with code"});
}

// Each line of the strategy would make one of the two builds lose or fail, were it not allowed for.
TEST_CASE("a proved submission wins whatever its build leaves unset or defines", "[strategy]") {
  const Sandbox box;
  std::string text = simple_with(R"(
#include <cassert>
#include <cstdlib>
#include <iostream>
#include <utility>
#include "rules.hpp"
int pause = 1;
struct Batch {} batch;
struct Phase {} const FIRST;
struct Memory { std::pair<char, int> padded; const Phase* phase = &FIRST; };
constexpr Decision resign() { return RULE("resign", Move{}); }
#define int long long)",
                                 R"(
  if (rare) assert(std::cout << pause);
  volatile signed char* const padding = reinterpret_cast<signed char*>(&memory) + 1;
  if (*padding != 0 || memory.phase != &FIRST) return resign();
  *padding = 1;
  volatile int* const newed = new int[8];
  volatile int* const malloced = static_cast<int*>(malloc(64));
  const bool stale = newed[6] == 42 || malloced[6] == 42;
  newed[6] = malloced[6] = 42;
  delete[] newed;
  free(const_cast<int*>(malloced));
  if (rare && stale) return resign();
  int bonus;
  if (!rare) bonus = -1;
  if (bonus > 0) return resign();
#if defined(EJUDGE) || defined(__STRICT_ANSI__) || !defined(__OPTIMIZE__)
  if (rare) return resign();
#endif
  bool bad = rare && __LINE__ < 999;  // Really?)"
                                 R"(?/
  bad = rare && __LINE__ > 200;
  if (bad) return resign();)");
  const std::string head = "play(const Position& p";
  box.write("mine.cpp", text.insert(text.find(head) + head.size(), ", Memory& memory"));
  const Ran ran = box.kinghunt({"verify", "mine.cpp", "--radius", "3"});
  CAPTURE(ran.out, ran.err);
  REQUIRE(ran.exit_code == 0);
  const Ran exported = box.kinghunt({"export", "mine.cpp", "-o", "submission.cpp"});
  CHECK_THAT(exported.err, Containing("needs GCC 12"));
  CHECK(submission_wins(box, {"-std=c++14", "-O0", "-DEJUDGE"}));
}

TEST_CASE("headers and macros from the command line are part of the submission", "[strategy]") {
  const Sandbox box;
  box.write("mine.cpp",
            simple_with(
                "#ifdef LOCAL\n#include \"part.h\"\n#endif\n#include \"part.h\"\n#include <far.h>",
                "if (PART + FAR_PART + FLAG != 6) return {};"));
  box.write("include/part.h", "#pragma once\nconstexpr int PART = 1;");
  box.write("far/far.h", "constexpr int FAR_PART = 2;");
  const auto run = [&](Command words) {
    words.insert(words.begin(),
                 {"env", "CXX=g++ -I include -DFLAG=3", "CPATH=far", program_path()});
    return box.run(words).exit_code;
  };
  REQUIRE(run({"verify", "mine.cpp", "--radius", "1"}) == 0);
  REQUIRE(run({"export", "mine.cpp", "-o", "submission.cpp"}) == 0);
  CHECK(submission_wins(box, {"-std=c++14"}));
  box.write("far/far.h", "constexpr int FAR_PART = 3;");
  CHECK(run({"verify", "mine.cpp", "--radius", "1"}) == 1);
}

TEST_CASE("submissions build as C++14 to C++20 and play as the strategy does", "[strategy][slow]") {
  const Sandbox box;
  const std::string name = GENERATE("simple", "best");
  REQUIRE(box.kinghunt({"export", name, "-o", "submission.cpp"}).exit_code == 0);
  for (const char* compiler : {"g++", "clang++"}) {
    for (const char* standard : {"-std=c++14", "-std=c++17", "-std=c++20"}) {
      const Ran built = box.run(
          {compiler, standard, "-Wall", "-Wextra", "-Werror", "-fsyntax-only", "submission.cpp"});
      CAPTURE(compiler, standard, built.err);
      CHECK(built.exit_code == 0);
    }
  }

  const Command submission = build_solution(box.path("submission.cpp"));
  CHECK(box.run(submission, "3 2 0 3 2 0 1 0").exit_code == 0);  // The input ends.
  const auto process = process_contestant(submission);
  const auto strategy = make_contestant({name});
  std::mt19937 random(1);
  const auto pick = [&](int choices) {
    return static_cast<int>(random() % static_cast<unsigned>(choices));
  };
  const auto square = [&] { return Square{pick(21) - 10, pick(21) - 10}; };
  const Defender wanderer = [&](const Game&, const Board& now) {
    Steps steps = replies(relative(now));
    for (int skipped = pick(steps.size()); skipped > 0; --skipped) ++steps;
    return std::optional(*steps);
  };
  // Each game of `best` builds its table afresh.
  for (int games = 0; games < (name == "simple" ? 2400 : 48);) {
    const Board start{square(), square(), square(), square()};
    if (!is_legal_start(relative(start))) continue;
    for (int image = 0; image < 2 * SYMMETRIES; ++image, ++games) {
      const Frame frame{Symmetry{image / 2}, image % 2 == 1};
      const Board board = place(frame.view(relative(start)), frame.symmetry(start.black));
      const Refereed expected = referee(*strategy, board, wanderer, 80);
      const Refereed played = referee(*process, board, scripted(expected.game.replies), 80);
      REQUIRE((played.mate && played.game.moves == expected.game.moves));
    }
  }
}
