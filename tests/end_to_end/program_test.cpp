// C and C++ contest solutions, verified as they are.
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "tests/support/catch.hpp"
#include "tests/support/sandbox.hpp"
#include "verifier/system/files.hpp"

namespace kinghunt::test {
namespace {

using nlohmann::json;

std::string fixture(const std::string& name) {
  return source_path("tests/fixtures/programs/" + name);
}

json verify_program(const Sandbox& box, const std::string& file,
                    Command options = {"--radius", "1"}) {
  options.insert(options.begin(), {"verify", file});
  const Ran ran = box.kinghunt(options);
  INFO(ran.err);
  REQUIRE((ran.exit_code == 0 || ran.exit_code == 1 || ran.exit_code == 3));
  return box.result();
}

// The parts of a winning solution, in C that is also C++. A test replaces one or two.
struct Solution {
  std::string globals;
  std::string start;
  std::string think;
  std::string print = R"(printf("%s %d %d\n", NAMES[o.who], o.dx, o.dy); fflush(stdout);)";
  std::string read = R"(scanf("%d %d", &x, &y);)";
  std::string file = "solution.c";

  [[nodiscard]] std::string write(const Sandbox& box) const {
    for (const char* header : {"fences.h", "formats.h"})
      box.write(header, read_file(fixture(header)));
    box.write(file, fmt::format(R"(
      #include <stdio.h>
      #include "fences.h"
      Army a;
      int x, y;
      {}
      int main(int argc, char** argv, char** envp) {{
        {}
        scanf("%d %d", &x, &y);
        for (int i = 0; i < 3; i++) scanf("%d %d", &a.piece[i].x, &a.piece[i].y);
        do {{
          black_steps(&a, x, y);
          Order o = choose(a);
          int rare = a.piece[2].x == 2 && a.piece[2].y == -1 && a.piece[0].x == -62;
          {}
          obey(&a, o);
          {}
          {}
        }} while (x || y);
      }})",
                                globals, start, think, print, read));
    return file;
  }
};

json verify_program(const Solution& solution, const Command& options = {"--radius", "1"}) {
  const Sandbox box;
  return verify_program(box, solution.write(box), options);
}

// Every winning sample plays the same games, so a model that drops or merges a state shows here.
const json& lengths_at_radius_1() {
  static const json lengths = verify_program(Solution{})["mate_lengths"];
  return lengths;
}

json without_run(json result) {
  result.erase("run");
  return result;
}

}  // namespace

TEST_CASE("a counterexample outlasts the limits of a run that counts all starts", "[program]") {
  const Sandbox box;
  const std::string file =
      Solution{.globals = "int moved;",
               .think =
                   "if (!moved && x == 2 && y == 2 && a.piece[2].x == -4 && a.piece[2].y == -4) "
                   "return 1; moved = 1;"}
          .write(box);
  // At this radius the counts alone outgrow the memory limit.
  const Ran ran = box.run({"sh", "-c", R"(
      "$0" verify "$1" --all --radius 40 --memory-limit 32M --threads 2 2>log &
      until grep -qs 'radius 2 searched' log || test -e kinghunt-report/result.json; do sleep 0.1; done
      kill $!; wait $!)",
                           program_path(), file});
  CHECK(ran.exit_code == 1);
}

TEST_CASE("A winning program is proved, whatever the threads", "[program]") {
  const Sandbox box;
  const json result =
      verify_program(box, fixture("relative.cpp"), {"--radius", "2", "--threads", "1"});
  CHECK(result["verdict"] == "proved");
  CHECK(result["starts"]["won"] == 101'960);
  CHECK_THAT(result["notes"].dump(), Containing("128-bit hash"));
  CHECK(without_run(verify_program(box, fixture("relative.cpp"),
                                   {"--radius", "2", "--threads", "3"})) == without_run(result));

  for (const std::string shard : {"1", "2"}) {
    box.kinghunt({"verify", fixture("relative.cpp"), "--radius", "2", "--shard", shard + "/2",
                  "--out", shard});
  }
  CHECK(box.result("1")["shard"]["split"] == 3);
  CHECK(box.kinghunt({"merge", "1/result.json", "2/result.json"}).exit_code == 0);
  CHECK(without_run(box.result()) == without_run(result));

  const json short_games =
      verify_program(box, fixture("relative.cpp"), {"--radius", "2", "--max-moves", "17", "--all"});
  CHECK(short_games["counterexample"]["kind"] == "too-long");
  CHECK(short_games["starts"]["lost"] == result["mate_lengths"]["18"]);

  const json stopped = verify_program(box, fixture("relative.cpp"), {"--time-limit", "10"});
  CHECK(stopped["verdict"] == "incomplete");
  CHECK(stopped["proved_radius"] >= 1);
  CHECK(stopped["starts"]["won"] >= 264);
}

TEST_CASE("A program's shards merge across folders, but not across flags", "[program]") {
  const Sandbox box;
  const std::string text =
      "#include <cassert>\nvoid check(int n) { assert(n); }\n" + read_file(fixture("relative.cpp"));
  const auto run_shard = [&](const std::string& index, const std::string& compiler) {
    box.write(index + "/solution.cpp", text);
    REQUIRE(box.run({"env", "CXX=" + compiler, program_path(), "verify", index + "/solution.cpp",
                     "--radius", "1", "--shard", index + "/2", "--out", index + "/out"})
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

TEST_CASE("Sample programs get the right verdicts", "[program]") {
  const Sandbox box;
  SECTION("streams, containers and an early exit") {
    const json result = verify_program(box, fixture("candidates.cpp"));
    CHECK(result["verdict"] == "proved");
    CHECK(result["mate_lengths"] == lengths_at_radius_1());
  }
  SECTION("a large board, and a fault in one start") {
    const json result = verify_program(box, fixture("grid.c"), {"--radius", "1", "--all"});
    CHECK(result["counterexample"]["kind"] == "illegal-move");
    CHECK(result["counterexample"]["start"] == json{1, -1, 0, 0, -1, 0, -1, 1});
    CHECK(result["starts"]["lost"] == 1);
  }
  SECTION("lines and recursion, and a fault deep in a game") {
    const json failure = verify_program(box, fixture("lines.cpp"))["counterexample"];
    CHECK(failure["kind"] == "crash");
    CHECK(failure["moves"].size() == 8);
  }
  SECTION("a slow search") {
    CHECK(verify_program(box, fixture("lookahead.cpp"), {})["verdict"] == "refuted");
  }
}

TEST_CASE("A program may talk and think in many ways", "[program]") {
  const Solution solution = GENERATE(
      Solution{.globals = "#include <string.h>\nchar line[32];",
               .start = "setvbuf(stdout, NULL, _IOLBF, 0);",
               .think = R"(fprintf(stderr, "%5.1f\n", x / 3.0);)",
               .print = R"(printf("%s %3d %i\r\n", NAMES[o.who], o.dx, o.dy);)",
               .read = R"(do fgets(line, sizeof line, stdin); while (strlen(line) < 3);
                          x = atoi(strtok(line, " ")), y = atoi(strtok(NULL, " "));)"},
      Solution{.globals = "#include <unistd.h>\nchar text[99];",
               .print = R"(write(1, text, sprintf(text, "%s %d %d\n", NAMES[o.who], o.dx, o.dy));)",
               .read = R"(text[read(0, text, 98)] = 0; sscanf(text, "%d%d", &x, &y);)"},
      // A line is read partly as numbers and partly as text, and one byte of it from the bare pipe.
      Solution{.globals = "#include <unistd.h>\nchar byte;", .read = R"(while (getchar() != '\n') {}
                          read(0, &byte, 1);
                          scanf("%d", &x);
                          if (byte == '-') x = -x, scanf("%d", &y); else y = x, x = byte - '0';)"},
      Solution{.globals = "#include <iostream>\n#include <span>\nstd::span<int> needs_cpp20;",
               .print = R"(std::cout << NAMES[o.who] << ' ' << o.dx << ' ' << o.dy << '\n';)",
               .read = R"(std::cin >> x;
                          if (std::cin.peek() != ' ') abort();
                          ungetc('0' + abs(x), stdin);
                          if (scanf("%d", &y) != 1 || y != abs(x)) abort();
                          std::cin >> y;)",
               .file = "solution.cpp"},
      Solution{.globals = "#include <locale.h>", .start = R"(setlocale(LC_ALL, "Russian");)"},
      Solution{.globals = "#include <bits/stdc++.h>",
               .start = R"(std::setlocale(LC_ALL, "");)",
               .file = "solution.cpp"},
      Solution{.globals = "#include <locale>",
               .start = "std::locale::global(std::locale::classic());",
               .file = "solution.cpp"},
      // Plain numbers are taken from a line that has become text.
      Solution{.read = R"(getchar(); ungetc(getchar(), stdin); scanf("%d %d", &x, &y);)"},
      // Each move differs unless the generator, the heap and the big array are all restored.
      Solution{.globals = "int marks[5000000], *count, moves, first[99];",
               .start = "count = calloc(1, 4); srand(7);"
                        "for (int i = 0; i < 99; i++) first[i] = rand();"
                        "srand(7);",
               .think =
                   "if (rand() != first[moves] || (*count)++ != moves) abort();"
                   "if (marks[moves * 50000]++ || (moves && marks[moves * 50000 - 50000] != 1))"
                   "  abort();"
                   "moves++;"},
      Solution{.globals = "#include <random>\n#include <stdexcept>\n#include <vector>\n"
                          "std::mt19937 dice(1), twin(1); thread_local int moves; int copy;",
               .think = "try { std::vector<int>(1).at(1 + dice() % 5); abort(); }"
                        "catch (const std::out_of_range&) { twin(); }"
                        "if (dice != twin || moves++ != copy++) abort();",
               .file = "solution.cpp"});
  INFO(solution.globals);
  const json result = verify_program(solution);
  CHECK(result["verdict"] == "proved");
  CHECK(result["mate_lengths"] == lengths_at_radius_1());
}

TEST_CASE("The runtime formats and scans text as the C library does", "[program]") {
  const Sandbox box;
  box.write("formats.h", read_file(fixture("formats.h")));
  box.write("real.c", "#include \"formats.h\"\nint main(void) { printf(\"%u\", hash_formats()); }");
  REQUIRE(box.run({"cc", "-w", "real.c", "-o", "real"}).exit_code == 0);
  const std::string hash = box.run({box.path("real")}).out;
  CHECK(verify_program(Solution{
            .globals = R"(#include "formats.h")",
            .start = "if (hash_formats() != " + hash + "U) abort();"})["verdict"] == "proved");
}

TEST_CASE("A program's faults are found in a rare position", "[program]") {
  const auto [think, kind] = GENERATE(table<const char*, const char*>(
      {{"if (rare) *(volatile int*)0 = 1;", "crash"},
       {R"(char text[9]; if (rare) sprintf(text, "%s%d", (char*)8, x), puts(text);)", "crash"},
       {"if (rare) return 3;", "crash"},
       {"if (rare) return 0;", "protocol"},
       {R"(if (rare) puts("check!");)", "protocol"},
       {R"(if (rare) scanf("%d", &x);)", "protocol"},
       {"if (rare) o.dx = o.dy = 0;", "illegal-move"}}));
  INFO(think);
  CHECK(verify_program(Solution{.think = think})["counterexample"]["kind"] == kind);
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

TEST_CASE("What cout prints follows its settings", "[program]") {
  const auto [setting, wins] =
      GENERATE(table<std::string, bool>({{"cout << unitbuf; flushes = false;", true},
                                         {"cout << hex;", false},
                                         {"cout << showpos;", false},
                                         {"cout.fill('?'), cout.width(4);", false},
                                         {"cout.imbue(locale(cout.getloc(), new Grouped));", false},
                                         {"cout.setstate(ios::failbit);", false},
                                         {"cout.rdbuf(new stringbuf);", false}}));
  INFO(setting);
  const json result = verify_program(
      Solution{.globals = R"(#include <iostream>
                  #include <sstream>
                  using namespace std;
                  struct Grouped : numpunct<char> { string do_grouping() const { return "\1"; } };
                  bool flushes = true;)",
               .start = setting,
               .print = R"(cout << NAMES[o.who] << ' ' << o.dx << ' ' << (long long)o.dy << '\n';
                           if (flushes) cout.flush();)",
               .file = "solution.cpp"},
      {"--radius", "1", "--all"});
  // Only the search counts starts, and it gives way to a hunt if the real process differs.
  CHECK(result["starts"][wins ? "won" : "lost"] > 100);
  CHECK(result["verdict"] == (wins ? "proved" : "refuted"));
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

TEST_CASE("State that is not captured is named, and the program is hunted", "[program]") {
  // Each of these loses, so that its hunt soon ends.
  const auto [solution, reason] = GENERATE(table<Solution, const char*>(
      {{{.globals = "#include <time.h>", .think = "if (time(0)) abort();"}, "clock"},
       {{.think = R"(if (rare && !fopen("no such file", "r")) abort();)"}, "opens a file"},
       {{.think = R"(if (rare) { stdin = stderr; if (scanf("%d", &x) < 0) abort(); })"},
        "other than its standard input"},
       {{.think = R"(if (rare && scanf("%d d", &x)) abort();)"}, "format that does not fit"},
       {{.think = R"(if (!getenv("NO_SUCH_NAME")) abort();)"}, "environment"},
       {{.globals = "#include <locale.h>",
         .think = R"(if (rare && !setlocale(LC_ALL, "no such name")) abort();)"},
        "setlocale"},
       {{.think = "if (rare && MB_CUR_MAX > 0) abort();"}, "mb_cur_max"},
       {{.globals = "#include <iostream>\n#include <sstream>\nstd::wstringbuf aside;",
         .start = "std::wcout.rdbuf(&aside);",
         .think = "if (rare) std::ios::sync_with_stdio(false), std::wcout << L'?' << std::flush;",
         .file = "solution.cpp"},
        "wide stream"},
       {{.think = "if (__builtin_ia32_rdtsc()) abort();"}, "rdtsc"},
       {{.think = R"(__asm__ volatile("ud2");)"}, "inline assembly"},
       {{.globals = "#include <random>",
         .think = "std::random_device()(), abort();",
         .file = "a.cpp"},
        "random_device"}}));
  const Sandbox box;
  const Ran ran = box.kinghunt({"verify", solution.write(box), "--radius", "1"});
  CHECK(ran.exit_code == 1);
  CHECK_THAT(ran.err, Containing(reason));
  CHECK_THAT(ran.err, Containing("cannot be proved"));
}

TEST_CASE("A program that wins by the clock or by luck is not proved", "[program]") {
  const Solution solution =
      GENERATE(Solution{.globals = "#include <time.h>", .start = "srand(time(0));"},
               Solution{.globals = "int* volatile cell;",
                        .start = "cell = malloc(4000);",
                        .think = "if (rare && cell[500] != 0) abort();"});
  lengths_at_radius_1();  // Builds the runtime, which must not use up the time.
  const json result = verify_program(solution, {"--radius", "1", "--time-limit", "10"});
  CHECK(result["verdict"] == "incomplete");
  CHECK_THAT(result["reason"].dump(), Containing("hunt found no lost game"));
  CHECK(result["proved_radius"] == 0);
  CHECK(result["starts"]["won"] == 0);
}

TEST_CASE("A program that looks outside is still searched for a rare fault", "[program]") {
  // One start in 101,960 loses. The second fault is a loop, which the hunt must play out.
  const std::string from_one_start =
      "static int moves, doomed;"
      "if (!moves++) doomed = x == 2 && y == -1 && a.piece[0].x == -4 && a.piece[0].y == 3 &&"
      "  a.piece[1].x == -1 && a.piece[1].y == -1 && a.piece[2].x == -3 && a.piece[2].y == 1;";
  auto [solution, kind] = GENERATE(table<Solution, const char*>(
      {{{.globals = "#include <random>\nstd::mt19937 dice(std::random_device{}());",
         .think = "if (doomed && moves == 3) abort();",
         .file = "solution.cpp"},
        "crash"},
       {{.globals = "#include <time.h>",
         .start = "srand(time(0));",
         .think = "if (moves > 1) moves = 1;"
                  "if (doomed && merit(a, o) == 2)"
                  "  o = rook_order(0, 1, (a.piece[0].x == -50 ? -40 : -50) - a.piece[0].x);"},
        "too-long"}}));
  solution.think.insert(0, from_one_start);
  const json result = verify_program(solution, {"--radius", "2", "--time-limit", "300"});
  CHECK(result["counterexample"]["kind"] == kind);
  CHECK(result["proved_radius"] == 0);
  CHECK(result["starts"]["won"] == 0);
}

TEST_CASE("A function that ends without its value ends the proof", "[program]") {
  // The search stops at the missing value. The process gets past it, and loses in another way.
  const json reached =
      verify_program(Solution{.globals = "int check(int bad) { if (!bad) return 0; }",
                              .think = "volatile int bad = rare; check(bad); if (rare) o.dx = 200;",
                              .file = "solution.cpp"});
  CHECK(reached["verdict"] == "refuted");
  CHECK_THAT(reached["run"].dump(), Containing("hunt"));

  const json unreached =
      verify_program(Solution{.globals = "int unused() {}", .file = "solution.cpp"});
  CHECK(unreached["verdict"] == "proved");
  CHECK_THAT(unreached["notes"].dump(), Containing("non-void"));
}

TEST_CASE("A fault that only the real process could show is not proved", "[program]") {
  // The searched build is a shared object, and the judge's is not.
  const std::string condition = GENERATE("envp[0]", "argv[0][0] == '/'", "!IS_SHARED");
  const json result = verify_program(Solution{
      .globals = "\n#if defined __PIC__ && !defined __PIE__\n#define IS_SHARED 1\n"
                 "#else\n#define IS_SHARED 0\n#endif\n",
      .think = "static int moves; if (!moves++ && x == 1 && y == -1 && a.piece[0].x == -1 &&"
               "  a.piece[0].y == 1 && a.piece[1].x == -2 && a.piece[1].y == 1 &&"
               "  a.piece[2].x == -2 && a.piece[2].y == 2 && " +
               condition + ") o.dx = 200;"});
  INFO(condition);
  CHECK(result["verdict"] == "refuted");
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
