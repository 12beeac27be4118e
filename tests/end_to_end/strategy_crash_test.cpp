// A strategy that dies or hangs loses that game, and the verifier lives on.
#include "tests/support/catch.hpp"
#include "tests/support/strategies.hpp"

using namespace kinghunt;
using namespace kinghunt::test;

TEST_CASE("each way to die is a counterexample", "[strategy]") {
  for (const Addition& addition : std::initializer_list<Addition>{
           {"", "if (rare) { int* volatile none = nullptr; *none = 1; }", "segmentation fault"},
           {"#include <stdexcept>",
            "if (rare) throw std::runtime_error(\"out of all of my good ideas\");", "good ideas"},
           {"int dive(int n) { volatile int deep[99]; deep[0] = n; return dive(n + 1) + deep[0]; }",
            "if (rare) dive(0);", "stack overflow"},
           {"#include <cstdlib>", "if (rare) exit(0);", "exits with code 0"},
           {"#include <cstdlib>", "if (p.king.x == -2) abort();", "abort"},
           {"const char* volatile bad = (const char*)1;", "if (rare) std::printf(\"%s!\", bad);",
            "segmentation fault"},
           {"#include <iostream>\nconst char* volatile bad = (const char*)1;",
            "if (rare) std::cerr << bad;", "segmentation fault"},
           {"#include <cassert>", "assert(!rare);", "`!rare` at mine.cpp:"},
           {"int table[6];", "if (rare && table[p.king.x] == 99) return {};",
            "index is out of bounds"},
           {"int* volatile none; int early = *none;", "if (early == 7) return {};",
            "globals are initialised"},
       }) {
    check_dies("crash", addition);
  }
  check_dies("hang", {"", "for (volatile bool stuck = rare; stuck;) {}", "does not return"});
}

TEST_CASE("a strategy's stack does not depend on ulimit", "[strategy]") {
  const Sandbox box;
  box.write("mine.cpp", simple_with("[[gnu::noinline]] int dive() { volatile char deep[1 << 20]; "
                                    "deep[0] = 0; return deep[0]; }",
                                    "if (rare && dive()) return {};"));
  const Ran ran =
      box.run({"sh", "-c", "ulimit -Ss 512; exec \"$0\" verify mine.cpp --radius 3 --threads 1",
               program_path()});
  CAPTURE(ran.out, ran.err);
  CHECK(ran.exit_code == 0);
}

TEST_CASE("a move that cannot be printed is an illegal move", "[strategy]") {
  const Sandbox box;
  REQUIRE(
      verify_addition(box, {"", "if (p.king.x == 2) return {{Piece(7), {-2147483647 - 1, 0}}};"})
          .exit_code == 1);
  CHECK_THAT(box.read("kinghunt-report/result.json"), Containing("there is no such piece"));
}
