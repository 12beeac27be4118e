// A contestant's path: write a strategy file, verify it, export it.
#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <random>

#include "strategy/adapter.hpp"
#include "strategy/rules.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/sandbox.hpp"
#include "verifier/players/process/process.hpp"
#include "verifier/system/files.hpp"
#include "verifier/toolchain/solution.hpp"
#include "verifier/verdict/choice.hpp"

using namespace kinghunt;
using namespace kinghunt::test;

namespace {

// True in one start of radius 3, and in no game from a smaller radius or from a rehearsal.
constexpr const char* RARE = "p == Position{{6, 5}, {5, 6}, {6, 6}}";

// The simple strategy, with `globals` above play() and `statements` at its top.
std::string simple_with(const std::string& globals, const std::string& statements) {
  std::string text = read_file(source_path("strategy/builtin/simple.cpp"));
  const std::string head = "Decision play(const Position& p) {";
  return text.replace(
      text.find(head), head.size(),
      fmt::format("{}\n{}\n  const bool rare = {};\n  {}", globals, head, RARE, statements));
}

struct Variant {
  const char* globals;
  const char* statements;
  const char* message;
};

Ran verify(const Sandbox& box, const Variant& variant) {
  box.write("mine.cpp", simple_with(variant.globals, variant.statements));
  return box.kinghunt({"verify", "mine.cpp", "--radius", "3"});
}

void check_unproved(const Variant& variant) {
  const Sandbox box;
  const Ran ran = verify(box, variant);
  CAPTURE(variant.globals, variant.statements, ran.err);
  REQUIRE(ran.exit_code == 3);
  CHECK(box.result()["proved_radius"] == 0);
  CHECK_THAT(box.result()["reason"].get<std::string>(), Containing(variant.message));
}

void check_dies(const char* kind, const Variant& variant) {
  const Sandbox box;
  const Ran ran = verify(box, variant);
  CAPTURE(variant.globals, variant.statements, ran.out, ran.err);
  REQUIRE(ran.exit_code == 1);
  const nlohmann::json example = box.result()["counterexample"];
  CHECK(example["kind"] == kind);
  CHECK(example["moves"].size() == example["replies"].size());
  CHECK_THAT(example["cause"].get<std::string>(), Containing(variant.message));
}

}  // namespace

TEST_CASE("state in a variable is never proved", "[strategy]") {
  for (const Variant& variant : std::initializer_list<Variant>{
           {"int calls;", "if (++calls == -1) return {};", "`calls`"},
           {"int seen;", "if (rare) seen = 1; if (seen && p.king.x == 99) return {};", "`seen`"},
           {"", "static int count; if (rare && ++count > 999999) return {};", "count`"},
           {"thread_local int count;", "if (rare && ++count > 999999) return {};", "thread-local"},
           {"", "static const int first = p.king.x; if (first == 99) return {};", "first`"},
           {"bool begun;", "if (!begun) { begun = true; return {{ROOK1, {0, 9}}}; }",
            "earlier call"},
       }) {
    check_unproved(variant);
  }
}

TEST_CASE("state on the heap is never proved", "[strategy]") {
  for (const Variant& variant : std::initializer_list<Variant>{
           {"int* const count = new int(0);", "if (rare && ++*count > 999999) return {};", "heap"},
           {"#include <string>\nstd::string diary(99, 'a');",
            "if (rare && ++diary[50] == 0) return {};", "heap"},
           {"#include <cstdlib>", "if (rare) { void* volatile kept = malloc(8); }",
            "keeps heap memory"},
       }) {
    check_unproved(variant);
  }
}

TEST_CASE("a clock, chance or the environment is never proved", "[strategy]") {
  for (const Variant& variant : std::initializer_list<Variant>{
           {"#include <cstdlib>", "if (rare && rand() == 7) return {};", "`rand`"},
           {"#include <ctime>\nconst long began = time(nullptr);", "if (began == 7) return {};",
            "`time`"},
           {"#include <chrono>", "if (rare) std::chrono::steady_clock::now();",
            "steady_clock::now"},
           {"#include <cstdlib>", "if (getenv(\"SLOPPY\")) return {};", "`getenv`"},
#ifdef __x86_64__
           {"", "if (rare && __builtin_ia32_rdtsc() == 7) return {};", "`rdtsc`"},
#endif
       }) {
    check_unproved(variant);
  }
}

TEST_CASE("undefined behaviour that wins anyway is not proved", "[strategy]") {
  check_unproved({"volatile int big = 2147483647;",
                  "if (p.king.x == 3) { volatile int sum = big + p.king.x; }", "mine.cpp:"});
  check_unproved({"",
                  "volatile unsigned junk[99]; junk[0] = 0; if (junk[70] != 0xFEFEFEFE && junk[70] "
                  "!= 0xAAAAAAAA) return {};",
                  "two builds disagree"});
}

TEST_CASE("tables, temporary containers and debug prints are fine", "[strategy]") {
  const Sandbox box;
  const Ran ran = verify(box, {R"(
    #include <iostream>
    #include <map>
    #include <string>
    #include <vector>
    const std::map<int, std::string> NAMES = {{2, std::string(40, 'x')}};
    const bool GREETED = (std::cout << "chatter" << std::endl, true);)",
                               R"(
    static const std::vector<int> lazy(1000, 3);
    const std::vector<int> scratch(lazy.begin(), lazy.begin() + 5);
    if (scratch[4] != 3 || NAMES.at(2).size() != 40) return {};
    std::printf("chatter %d\n", p.king.x);
    std::cerr << "chatter " << std::to_string(p.king.y) << std::endl;)"});
  CAPTURE(ran.out, ran.err);
  CHECK(ran.exit_code == 0);
  CHECK_THAT(ran.out + ran.err, !Containing("chatter"));

  REQUIRE(box.kinghunt({"export", "mine.cpp", "-o", "submission.cpp"}).exit_code == 0);
  CHECK(box.result()["player"]["submission_sha256"] == sha256(box.read("submission.cpp")));
  const Ran played = box.run(build_solution(box.path("submission.cpp")), "3 2 0 3 2 0 1 0\n0 0\n");
  CHECK(played.out.starts_with("R"));
  CHECK_THAT(played.out, !Containing("chatter"));
}

TEST_CASE("each way to die is a counterexample", "[strategy]") {
  for (const Variant& variant : std::initializer_list<Variant>{
           {"", "if (rare) { int* volatile none = nullptr; *none = 1; }", "segmentation fault"},
           {"#include <stdexcept>",
            "if (rare) throw std::runtime_error(\"out of all of my good ideas\");", "good ideas"},
           {"int dive(int n) { volatile int deep[99]; deep[0] = n; return dive(n + 1) + deep[0]; }",
            "if (rare) dive(0);", "stack overflow"},
           {"#include <cstdlib>", "if (rare) exit(0);", "exits with code 0"},
           {"#include <cstdlib>", "if (p.king.x == -2) abort();", "abort"},
           {"const char* volatile bad = (const char*)1;", "if (rare) std::printf(\"%s!\", bad);",
            "segmentation fault"},
           {"#include <cassert>", "assert(!rare);", "`!rare` at mine.cpp:"},
           {"int table[6];", "if (rare && table[p.king.x] == 99) return {};",
            "index is out of bounds"},
           {"int* volatile none; int early = *none;", "if (early == 7) return {};",
            "globals are initialised"},
       }) {
    check_dies("crash", variant);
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

TEST_CASE("a strategy as people save it gives the same proof and an ASCII submission",
          "[strategy]") {
  const Sandbox box;
  const std::string folder = "my \"best\" $(try) \xD0\xBE\xD1\x85\xD0\xBE\xD1\x82\xD0\xB0/";
  std::string saved = "\xEF\xBB\xBF// \xEE\xF5\xEE\xF2\xE0 it's\r\n";
  for (const char c :
       simple_with("  #  include \"part.h\"\n#include \"part.h\"\n/*\n#include \"mine.cpp\"\n*/",
                   "if (PART != 1'000 || sizeof \"\xD0\xB0\" != 3) return {};")) {
    saved += c == '\n' ? "\r\n" : std::string(1, c);
  }
  box.write(folder + "mine.cpp", saved);
  box.write(folder + "part.h", "#pragma once\nconstexpr int PART = 1000;");
  REQUIRE(box.kinghunt({"verify", folder + "mine.cpp", "--radius", "2"}).exit_code == 0);
  REQUIRE(box.kinghunt({"verify", "simple", "--radius", "2", "--out", "clean"}).exit_code == 0);
  CHECK(box.result()["mate_lengths"] == box.result("clean")["mate_lengths"]);
  CHECK(box.result()["player"]["sha256"] == sha256(saved));

  const std::string submission = box.kinghunt({"export", folder + "mine.cpp"}).out;
  CHECK(box.result()["player"]["submission_sha256"] == sha256(submission));
  CHECK(
      std::ranges::all_of(submission, [](char c) { return c == '\n' || (' ' <= c && c <= '~'); }));

  for (const char* input : {"mine.cpp", "./part.h"}) {
    CHECK(box.kinghunt({"export", folder + "mine.cpp", "-o", folder + input}).exit_code == 2);
  }
  CHECK(box.read(folder + "mine.cpp") == saved);

  std::filesystem::create_symlink("target.cpp", box.path("link.cpp"));
  CHECK(box.kinghunt({"export", folder + "mine.cpp", "-o", "link.cpp"}).exit_code == 0);
  CHECK(box.read("target.cpp") == submission);

  // The cache must notice a change in an included file.
  box.write(folder + "part.h", "#pragma once\nconstexpr int PART = 999;");
  CHECK(box.kinghunt({"verify", folder + "mine.cpp", "--radius", "2"}).exit_code == 1);
}

TEST_CASE("a file that cannot be used gets its cause", "[strategy]") {
  const Sandbox box;
  box.write("empty.cpp", "\r\n");
  box.write("binary.cpp", std::string("\177ELF\0\0", 6));
  box.write("folder.cpp/file", "");
  box.write("typo.cpp", "#include \"kinghunt.hpp\"\n\nint x = undeclared;\n");
  box.write("roomy.cpp",
            "#include <kinghunt.hpp>\nstruct M { char c[17]; };\nkinghunt::Decision "
            "play(kinghunt::Position, M&) { return {}; }");
  for (const auto& [file, cause] :
       std::map<std::string, std::string>{{"absent.cpp", "No such file"},
                                          {"empty.cpp", "is empty"},
                                          {"binary.cpp", "is binary"},
                                          {"folder.cpp", "Is a directory"},
                                          {"typo.cpp", "typo.cpp:3:"},
                                          {"roomy.cpp", "at most 16 bytes"}}) {
    for (const char* command : {"verify", "export"}) {
      const Ran ran = box.kinghunt({command, file});
      CHECK(ran.exit_code == 2);
      CHECK_THAT(ran.err, Containing(cause));
    }
  }
  const Ran ran = box.run({"env", "CXX=no-such-compiler", program_path(), "verify", "typo.cpp"});
  CHECK(ran.exit_code == 2);
  CHECK_THAT(ran.err, Containing("cannot run no-such-compiler"));
}

TEST_CASE("the tutorial's starter is refuted, and proved with the tutorial's rule", "[strategy]") {
  const Sandbox box;
  REQUIRE(box.kinghunt({"new", "-o", "mine.cpp"}).exit_code == 0);
  CHECK(box.kinghunt({"verify", "mine.cpp"}).exit_code == 1);

  const std::string tutorial = read_file(source_path("docs/tutorial.md"));
  const std::size_t rule = tutorial.find("```cpp\n") + 7;
  std::string text = box.read("mine.cpp");
  box.write("mine.cpp", text.insert(text.find("  // A fence is"),
                                    tutorial.substr(rule, tutorial.find("```", rule) - rule)));
  CHECK(box.kinghunt({"new", "-o", "mine.cpp"}).exit_code == 2);
  CHECK(box.kinghunt({"verify", "mine.cpp", "--radius", "4", "--audit"}).exit_code == 0);
}

TEST_CASE("the built-in strategies pass the checks on files, with the same proof", "[strategy]") {
  const Sandbox box;
  for (const std::string name : {"simple", "best"}) {
    REQUIRE(box.kinghunt({"new", name, "-o", name + ".cpp"}).exit_code == 0);
    REQUIRE(box.kinghunt({"verify", name + ".cpp", "--radius", "4"}).exit_code == 0);
    REQUIRE(box.kinghunt({"verify", name, "--radius", "4", "--out", "built-in"}).exit_code == 0);
    CHECK(box.result()["mate_lengths"] == box.result("built-in")["mate_lengths"]);
    CHECK(box.result()["player"]["submission_sha256"] ==
          box.result("built-in")["player"]["submission_sha256"]);
  }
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
