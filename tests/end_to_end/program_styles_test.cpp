// Ordinary ways of writing a solution, none of which may stand in the way of its proof.
#include "tests/support/solution.hpp"
#include "verifier/system/files.hpp"

namespace kinghunt::test {

using nlohmann::json;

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
      Solution{.globals = "#include <locale.h>", .start = R"(setlocale(LC_ALL, "");)"},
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
  check_proved_as_usual(verify_program(solution));
}

TEST_CASE("A program is built as a standard that takes it", "[program]") {
  const Solution solution = GENERATE(
      Solution{.globals = "typedef enum { false, true } bool;"},
      Solution{.globals = "int concept, requires;", .file = "solution.cpp"},
      Solution{.globals = "#include <utility>\nenum E {}; auto e = std::to_underlying(E());",
               .file = "solution.cpp"});
  INFO(solution.globals);
  check_proved_as_usual(verify_program(solution));
}

TEST_CASE("assert comes with <bits/stdc++.h>, and obeys NDEBUG", "[program][slow]") {
  Solution solution{
      .globals = "#include <bits/stdc++.h>", .think = "assert(!doomed);", .file = "solution.cpp"};
  const json refuted = verify_program(solution);
  CHECK(refuted["counterexample"]["kind"] == "crash");
  CHECK_THAT(refuted["notes"].dump(), Containing("<cassert>"));

  solution.globals.insert(0, "#define NDEBUG\n");
  check_proved_as_usual(verify_program(solution));
}

TEST_CASE("Padding, bit fields and the standard library do not look like unset memory",
          "[program][slow]") {
  check_proved_as_usual(
      verify_program(Solution{.globals = "#include \"" + program_fixture("tour.h") + '"',
                              .think = "static int moves; if (doomed && !moves++) tour(x);",
                              .file = "solution.cpp"}));
}

TEST_CASE("An array that fills up move by move holds only its own game", "[program]") {
  check_proved_as_usual(verify_program(Solution{
      .globals = "volatile long trail[800]; int now;",
      .think = "if (trail[8 * now] || trail[8 * now + 8]) abort(); trail[8 * now++] = 1;"}));
}

TEST_CASE("Bits that are set one by one last from move to move", "[program]") {
  const std::string compiler = GENERATE("cc", "cc -O0");
  check_proved_as_usual(verify_program(
      Solution{.globals = "struct { unsigned unset : 2, parity : 1, more : 9; }* volatile bits;",
               .start = "bits = malloc(4); bits->parity = 0; int parity = 0;",
               .think = "if (bits->parity != parity) abort(); bits->parity = parity = x & 1;",
               .compiler = compiler},
      {"--radius", "1", "--audit"}));
}

TEST_CASE("A conversion does not read the register that it replaces", "[program]") {
  const std::string convert = GENERATE("cvtsi2sd %1, %0", "vcvtsi2sd %1, %0, %0");
  if (convert.starts_with('v') && !__builtin_cpu_supports("avx")) return;
  check_proved_as_usual(verify_program(
      Solution{.think = "volatile double unset[1]; double d = unset[0];"
                        "__asm__(\"" +
                        convert + R"(" : "+x"(d) : "r"(x)); if (d != x) abort();)"}));
}

TEST_CASE("A clock that is read and never used does no harm", "[program]") {
  check_proved_as_usual(verify_program(
      Solution{.globals = "#include <time.h>\nclock_t began;", .start = "began = clock();"}));
}

TEST_CASE("Pascal's strings, sets, dynamic arrays and exceptions can be proved", "[program]") {
  const Sandbox box;
  std::string text = read_file(source_path("tests/fixtures/ordinary/ordinary.pas"));
  const auto replace = [&](const std::string& old, const std::string& by) {
    text.replace(text.find(old), old.size(), by);
  };
  replace("{$mode objfpc}\nuses Math;",
          "uses Math, SysUtils, Classes;");  // Only Delphi mode builds it.
  replace("begin\n  readln(B.x", read_file(program_fixture("tour.inc")) + "begin readln(B.x");
  replace("h := -1;", "h := -1; if (B.x = 1) and (B.y = 1) then Tour(B.x);");
  box.write("tour.pas", text);
  CHECK(verify_program(box, "tour.pas")["verdict"] == "proved");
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

}  // namespace kinghunt::test
