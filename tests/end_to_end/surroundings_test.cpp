// Closed streams, a damaged cache, a full disk or a signal never decide a verdict.
#include <nlohmann/json.hpp>

#include "tests/support/catch.hpp"
#include "tests/support/strategies.hpp"
#include "verifier/system/files.hpp"

using namespace kinghunt;
using namespace kinghunt::test;

namespace {

namespace fs = std::filesystem;

// In the script, $0 is the program.
Ran in_shell(const Sandbox& box, const std::string& script) {
  return box.run({"sh", "-c", script, program_path()});
}

}  // namespace

TEST_CASE("closed standard streams change no verdict", "[surroundings]") {
  const Sandbox box;
  const std::string solution = source_path("tests/fixtures/processes/fences.py");
  CHECK(in_shell(box, "\"$0\" replay --start '3 2 0 3 2 0 1 0' --player " + solution + " <&- 2>&-")
            .exit_code == 0);
  CHECK(in_shell(box, "\"$0\" verify simple --radius 1 <&- >&- 2>&-").exit_code == 0);
  CHECK(box.result()["verdict"] == "proved");
}

TEST_CASE("output that is lost is an error, unless the reports hold it", "[surroundings]") {
  const Sandbox box;
  for (const std::string words :
       {"queens count 4", "show 3 2 0 3 2 0 1 0", "replay --start '3 2 0 3 2 0 1 0'"}) {
    const Ran ran = in_shell(box, "\"$0\" " + words + " >/dev/full");
    CHECK(ran.exit_code == 2);
    CHECK_THAT(ran.err, Containing("standard output"));
  }
  CHECK(in_shell(box, "\"$0\" verify simple --radius 1 >/dev/full").exit_code == 0);
}

TEST_CASE("a start-up that never ends heeds the time limit", "[surroundings]") {
  const Sandbox box;
  box.write(
      "mine.cpp",
      simple_with("int spin() { for (volatile int i = 0;;) i = 1; }\nint late = spin();", ""));
  REQUIRE(box.kinghunt({"export", "mine.cpp"}).exit_code == 0);  // So that the build is cached.
  // Left to run, it would be refuted as a hang.
  CHECK(box.kinghunt({"verify", "mine.cpp", "--time-limit", "1"}).exit_code == 3);
  CHECK(box.result()["reason"] == "the time limit was reached");
}

TEST_CASE("a script that Python cannot read gets Python's message", "[surroundings]") {
  const Sandbox box;
  box.write("mine.py", "# \xEE\xF5\xEE\xF2\xE0\nprint('K 0 0')\n");
  box.write("later.py", "x = 1\ny = 2\nprint('K 0 0')  # \xEE\xF5\xEE\xF2\xE0\n");
  for (const char* file : {"mine.py", "later.py"}) {
    const Ran ran = box.kinghunt({"verify", file});
    CHECK(ran.exit_code == 2);
    CHECK_THAT(ran.err, Containing("SyntaxError"));
  }
}

TEST_CASE("an earlier run's reports cannot pass for those of a run that failed", "[surroundings]") {
  const Sandbox box;
  REQUIRE(box.kinghunt({"verify", "simple", "--radius", "1"}).exit_code == 0);
  box.write("typo.cpp", "#include \"kinghunt.hpp\"\nint x = undeclared;\n");
  REQUIRE(box.kinghunt({"verify", "typo.cpp"}).exit_code == 2);
  for (const char* report : {"result.json", "report.html", "junit.xml", "summary.md"}) {
    CHECK(!fs::exists(box.path("kinghunt-report") / report));
    CHECK(fs::exists(box.path("kinghunt-report/previous") / report));
  }
}

TEST_CASE("a signal during a compile leaves no files", "[surroundings]") {
  const Sandbox box;
  box.write("slow-cc",
            "#!/bin/sh\ntest \"$1\" = --version && exit\nmktemp\n: >\"$BEGUN\"\nexec sleep 600\n");
  box.write("mine.cpp", simple_with("", ""));
  const Ran ran = in_shell(box, R"(mkdir tmp
      BEGUN=$PWD/begun TMPDIR=$PWD/tmp XDG_CACHE_HOME=$PWD/cache CXX=./slow-cc
      export BEGUN TMPDIR XDG_CACHE_HOME CXX; chmod +x slow-cc
      "$0" verify mine.cpp &
      until test -e begun; do sleep 0.05; done
      kill $!; wait $!)");
  CHECK(ran.exit_code == 3);
  CHECK(fs::is_empty(box.path("tmp")));
  CHECK(fs::is_empty(box.path("cache/kinghunt")));
}

TEST_CASE("a compiler that finds the disk full is not blamed on the source", "[surroundings]") {
  const Sandbox box;
  box.write("full-cc", "#!/bin/sh\ntest \"$1\" = --version && exit\nexec cp \"$0\" /dev/full\n");
  box.write("mine.cpp", simple_with("", ""));
  const Ran ran = in_shell(box, R"(chmod +x full-cc; LC_ALL=C CXX=./full-cc "$0" verify mine.cpp)");
  CHECK(ran.exit_code == 2);
  CHECK_THAT(ran.err, Containing("No space left on device; XDG_CACHE_HOME"));
}
