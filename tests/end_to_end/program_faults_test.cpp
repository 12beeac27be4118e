// Faults that few games meet, which the search must find.
#include "tests/support/solution.hpp"

namespace kinghunt::test {

using nlohmann::json;

TEST_CASE("A program's faults are found in a rare position", "[program]") {
  const auto [think, kind] = GENERATE(table<const char*, const char*>(
      {{"if (rare) *(volatile int*)0 = 1;", "crash"},
       {R"(char text[9]; if (rare) sprintf(text, "%s%d", (char*)8, x), puts(text);)", "crash"},
       {"if (doomed) ((volatile int*)&a)[(unsigned)-x] = 1;", "crash"},
       {"if (doomed) o.dx += ((volatile char*)&a)[1L << 32];", "crash"},
       {"if (doomed) ((volatile char*)&a)[1L << 32] = 1;", "crash"},
       {"if (doomed) *(volatile char*)NAMES[0] = 1;", "crash"},
       {"volatile int zero = 0; if (doomed) o.dx /= zero;", "crash"},
       {"if (rare) return 3;", "crash"},
       {"if (rare) return 0;", "protocol"},
       {R"(if (rare) puts("check!");)", "protocol"},
       {R"(if (rare) scanf("%d", &x);)", "protocol"},
       {"if (rare) o.dx = o.dy = 0;", "illegal-move"}}));
  INFO(think);
  CHECK(verify_program(Solution{.think = think})["counterexample"]["kind"] == kind);
}

TEST_CASE("A program that never answers is refuted", "[program][slow]") {
  const json result =
      verify_program(Solution{.think = "for (volatile int spins = doomed; spins;) {}"},
                     {"--start", "1 -1 -1 1 0 1 -1 0"});
  CHECK(result["counterexample"]["kind"] == "hang");
}

TEST_CASE("A move that is still in a buffer has not been made", "[program]") {
  const Solution solution = GENERATE(
      Solution{.print = R"(printf("%s %d %d\n", NAMES[o.who], o.dx, o.dy); if (!rare) fflush(0);)"},
      Solution{.globals = "#include <iostream>",
               .start = "std::ios::sync_with_stdio(false);",
               .print = R"(std::cout << NAMES[o.who] << ' ' << o.dx << ' ' << o.dy << '\n';
                           if (rare) fflush(stdout); else std::cout.flush();)",
               .file = "solution.cpp"});
  const json failure = verify_program(solution)["counterexample"];
  CHECK(failure["kind"] == "protocol");
  CHECK_THAT(failure.dump(), Containing("flush"));
}

TEST_CASE("A program is searched with the macros that its pragmas set", "[program]") {
  const json result =
      verify_program(Solution{.globals = "#pragma GCC target(\"sse4.2\")",
                              .think = "\n#if defined __SSE4_2__ || defined __clang__\n"
                                       "if (rare) o.dx = 200;\n#endif\n"},
                     {"--radius", "1", "--all"});
  CHECK(result["starts"]["lost"] > 1);  // A hunt would count one at most.
}

TEST_CASE("The search follows what a program does to its standard files", "[program]") {
  const Solution solution = GENERATE(
      Solution{.think = "if (rare) stdout = stderr;",
               .print = R"(printf("%s %d %d\n", NAMES[o.who], o.dx, o.dy); fflush(0);)"},
      Solution{.globals = "#include <iostream>",
               .think = "if (rare) putchar('?'), std::ios::sync_with_stdio(false);",
               .print = "std::cout << NAMES[o.who] << ' ' << o.dx << ' ' << o.dy << std::endl;",
               .file = "solution.cpp"},
      Solution{.globals = "#include <iostream>",
               .start = "std::cerr.rdbuf(std::cout.rdbuf());",
               .think = "if (rare) std::ios::sync_with_stdio(false);",
               .print = "std::cerr << NAMES[o.who] << ' ' << o.dx << ' ' << o.dy << std::endl;",
               .file = "solution.cpp"},
      Solution{.globals = "#include <iostream>",
               .start = "auto* const first = std::cerr.rdbuf(); std::ios::sync_with_stdio(false);",
               .think = "if (rare && std::cerr.rdbuf() != first) o.dx = 200;",
               .file = "solution.cpp"},
      Solution{.globals = "#include <iostream>",
               .start = "std::ios::sync_with_stdio(false);",
               .print = R"(printf("%s %d %d\n", NAMES[o.who], o.dx, o.dy);
                           if (rare) std::wcout.flush(); else fflush(stdout);)",
               .file = "solution.cpp"});
  INFO(solution.think);
  const json result = verify_program(solution, {"--radius", "1", "--all"});
  CHECK(result["starts"]["lost"] > 1);  // A hunt would count one at most.
}

TEST_CASE("A function that ends without its value ends the proof", "[program]") {
  const json reached =
      verify_program(Solution{.globals = "int check(int bad) { if (!bad) return 0; }",
                              .think = "volatile int bad = rare; check(bad); if (rare) o.dx = 200;",
                              .file = "solution.cpp"});
  CHECK(reached["verdict"] == "refuted");

  const json unreached =
      verify_program(Solution{.globals = "int unused() {}", .file = "solution.cpp"});
  CHECK(unreached["verdict"] == "proved");
  CHECK_THAT(unreached["notes"].dump(), Containing("non-void"));
}

}  // namespace kinghunt::test
