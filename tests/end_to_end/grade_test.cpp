// kinghunt grade, on solutions whose verdicts do not depend on how long they are searched.
#include <nlohmann/json.hpp>

#include "tests/support/commands.hpp"
#include "verifier/system/files.hpp"

using namespace kinghunt;
using namespace kinghunt::test;
using Json = nlohmann::json;
namespace fs = std::filesystem;

namespace {

constexpr const char* ILLEGAL_PYTHON = "input()\nprint('K 2 0', flush=True)\ninput()\n";

// Plays one test through the real interactor, and returns its exit code.
int interact(const Sandbox& box, const std::string& solution, const std::string& test) {
  constexpr const char* SCRIPT = R"(rm -f pipe; mkfifo pipe
sh -c "$1" <pipe | "$0" interactor --dialect testlib "$2" game.log >pipe)";
  return box.run({"sh", "-c", SCRIPT, program_path(), solution, test}).exit_code;
}

}  // namespace

TEST_CASE("a folder in four languages is graded, and its tests fail the refuted", "[grade][slow]") {
  const Sandbox box;
  const auto copy = [&](const std::string& fixture, const std::string& name) {
    box.write("class/" + name, read_file(source_path("tests/fixtures/" + fixture)));
  };
  copy("processes/ladder.java", "b/Ladder.java");
  copy("programs/grid.c", "c.c");
  copy("programs/fences.h", "fences.h");
  box.write("class/d.pas", "begin writeln('hello'); end.\n");
  box.write("class/e.cpp", "int main() { return oops; }\n");
  box.write("class/Лёша <b>.py", ILLEGAL_PYTHON);
  box.write("class/notes.txt", "Not a solution.");
  const Command grade{"grade", "simple", "class", "--radius", "2", "--out", "class/out"};
  const Ran ran = box.kinghunt(grade + Command{"--tests", "8"});
  REQUIRE(ran.exit_code == 0);
  CHECK_THAT(ran.out, Containing("6 solutions: 1 proved, 4 refuted, 1 error.") &&
                          Containing("class/notes.txt"));

  const Json grades = Json::parse(box.read("class/out/grades.json"));
  std::string rows;
  for (const Json& row : grades["solutions"]) {
    rows += row["file"].get<std::string>() + ' ' + row["verdict"].get<std::string>() + '\n';
    CHECK(fs::exists(box.path("class/out") / row["report"].get<std::string>()));
  }
  CHECK(rows ==
        "simple proved\nclass/b/Ladder.java refuted\nclass/c.c refuted\n"
        "class/d.pas refuted\nclass/e.cpp error\nclass/Лёша <b>.py refuted\n");
  CHECK_THAT(grades["solutions"][4]["detail"].get<std::string>(), Containing("oops"));
  CHECK_THAT(box.read("class/out/grades.csv"),
             Containing("\r\n6,class/Лёша <b>.py,refuted,illegal-move,0,1,"));
  CHECK_THAT(box.read("class/out/grades.html"),
             Containing("Лёша &lt;b>.py") && Containing("%20%3Cb%3E.py/report.html"));

  REQUIRE(box.kinghunt({"export", "simple", "-o", "simple.cpp"}).exit_code == 0);
  REQUIRE(box.run({"sh", "-c", "c++ simple.cpp -o right && cc class/c.c -o wrong"}).exit_code == 0);
  REQUIRE(grades["tests"].size() == 8);
  int failed = 0;
  for (const Json& test : grades["tests"]) {
    const std::string file = "class/out/" + test["file"].get<std::string>();
    CHECK(interact(box, "./right", file) == 0);
    const bool fails = interact(box, "./wrong", file) != 0;
    CHECK(fails == (test["outcomes"][2] != "ok"));
    failed += fails ? 1 : 0;
  }
  CHECK(failed > 0);
}

TEST_CASE("a solution that was not checked does not look as if it survived", "[grade]") {
  const Sandbox box;
  box.write("a.py", "import time\ntime.sleep(600)\n");
  const Ran ran = box.kinghunt({"grade", "a.py", "--time-limit", "0.000001"});
  CHECK(ran.exit_code == 0);
  CHECK_THAT(box.read("kinghunt-grades/grades.csv"), Containing("1,a.py,unchecked,"));
}

TEST_CASE("a lost test refutes a solution that its own search did not", "[grade]") {
  const Sandbox box;
  box.write("=a.py", ILLEGAL_PYTHON);
  CHECK(box.kinghunt({"grade", "=a.py", "--time-limit", "0.000001", "--tests", "3"}).exit_code ==
        0);
  CHECK_THAT(box.read("kinghunt-grades/grades.csv"), Containing("1,'=a.py,refuted,illegal-move,"));
  CHECK_THAT(box.kinghunt({"replay", "kinghunt-grades/reports/=a.py/result.json"}).out,
             Containing("K 2 0 is illegal"));
}

TEST_CASE("the test for an endless game lasts to the move limit", "[grade]") {
  const Sandbox box;
  box.write("shuffle.cpp", R"(#include "kinghunt.hpp"
using namespace kinghunt;
Decision play(const Position& p) {
  const Move away{ROOK1, {p.rook1.x > 20 ? -30 : 30, 0}};
  const Move moves[] = {away, {ROOK1, {0, 1}}, {ROOK1, {0, -1}}};
  for (const Move move : moves) {
    if (is_safe(p, move)) return RULE("wait", move);
  }
  return {};
})");
  REQUIRE(box.kinghunt({"grade", "shuffle.cpp", "best", "--radius", "1"}).exit_code == 0);
  const Json grades = Json::parse(box.read("kinghunt-grades/grades.json"));
  CHECK(grades["solutions"][0]["kind"] == "endless");
  CHECK(grades["tests"][0]["outcomes"] == Json::array({"too-long", "ok"}));
  CHECK(std::ranges::count(grades["tests"][0]["input"].get<std::string>(), '\n') == 81);
}

TEST_CASE("grade replaces its own tests, and no others", "[grade]") {
  const Sandbox box;
  const Command grade{"grade", "simple", "--radius", "1", "--out", "."};
  box.write("tests/07.in", "the jury's own");
  check_bad_input(box.kinghunt(grade + Command{"--tests", "4"}), "07.in was not written by");
  fs::remove(box.path("tests/07.in"));
  CHECK(box.kinghunt(grade + Command{"--tests", "4"}).exit_code == 0);
  CHECK(box.kinghunt(grade + Command{"--tests", "3"}).exit_code == 0);
  CHECK(fs::exists(box.path("tests/03.in")));
  CHECK_FALSE(fs::exists(box.path("tests/04.in")));

  check_bad_input(box.kinghunt(grade + Command{"--tests", "265"}), "only 264 starts");
  check_bad_input(box.kinghunt({"grade", "absent"}), "no file or folder absent");
  check_bad_input(box.kinghunt({"grade", "tests"}), "found no C, C++");
}
