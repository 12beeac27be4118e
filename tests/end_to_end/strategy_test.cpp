// A contestant's path: write a strategy file, verify it, export it.

#include <nlohmann/json.hpp>

#include "tests/support/catch.hpp"
#include "tests/support/sandbox.hpp"
#include "tests/support/strategies.hpp"
#include "verifier/system/files.hpp"
#include "verifier/toolchain/solution.hpp"

using namespace kinghunt;
using namespace kinghunt::test;

TEST_CASE("tables, temporary containers and debug prints are fine", "[strategy]") {
  const Sandbox box;
  const Ran ran = verify_addition(box, {R"(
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

TEST_CASE("the built-in strategies pass the checks on files, with the same proof",
          "[strategy][slow]") {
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
