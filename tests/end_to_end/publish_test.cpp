// The report files of a run.
#include <set>

#include "tests/support/commands.hpp"

using namespace kinghunt;
using namespace kinghunt::test;
namespace fs = std::filesystem;

namespace {

std::set<std::string> files_in(const fs::path& folder) {
  std::set<std::string> names;
  for (const auto& entry : fs::directory_iterator(folder)) names.insert(entry.path().filename());
  return names;
}

}  // namespace

TEST_CASE("a run replaces every report and nothing else", "[reports]") {
  const Sandbox box;
  box.write("kinghunt-report/notes.txt", "mine");
  std::set<std::string> expected{"counterexample.in", "coverage.xml", "junit.xml", "notes.txt",
                                 "report.html",       "result.json",  "summary.md"};
  const Ran refuted = box.kinghunt(SMALL_PROOF + Command{"--max-moves", "3"});
  CHECK(refuted.exit_code == 1);
  CHECK_THAT(refuted.out,
             Containing("refuted: ") && Containing("After move 3") && !Containing("\x1b"));
  CHECK(files_in(box.path("kinghunt-report")) == expected);

  CHECK(box.kinghunt(SMALL_PROOF).exit_code == 0);
  expected.erase("counterexample.in");
  CHECK(files_in(box.path("kinghunt-report")) == expected);

  box.write("ruleless.cpp", R"(#include "kinghunt.hpp"
kinghunt::Decision play(const kinghunt::Position&) { return {}; })");
  CHECK(box.kinghunt({"verify", "ruleless.cpp"}).exit_code == 1);
  CHECK_FALSE(fs::exists(box.path("kinghunt-report/coverage.xml")));
  CHECK(box.read("kinghunt-report/notes.txt") == "mine");
}

TEST_CASE("an unusable --out is found before the search", "[reports]") {
  const Sandbox box;
  box.write("file", "mine");
  check_bad_input(box.kinghunt({"verify", "--out", "file/reports"}),
                  "cannot write to file/reports");
  box.write("out/report.html/inside", "mine");
  check_bad_input(box.kinghunt({"verify", "--out", "out"}), "it is a folder");
}

TEST_CASE("when the reports do not fit, no earlier verdict is left to pass for this one",
          "[reports]") {
  const Sandbox box;
  REQUIRE(box.kinghunt(SMALL_PROOF).exit_code == 0);
  const std::string proof = box.read("kinghunt-report/result.json");
  const auto refute_with_little_room = [&](const Command& more) {
    return box.run(Command{"bash", "-c", "trap '' XFSZ; ulimit -f 16; exec \"$@\"", "-",
                           test::program_path()} +
                   SMALL_PROOF + more);
  };
  const Ran ran = refute_with_little_room({"--max-moves", "3"});
  CHECK(ran.exit_code == 2);
  CHECK_THAT(ran.out, Containing("refuted"));
  CHECK_THAT(ran.err, Containing("this run has no reports"));
  CHECK(files_in(box.path("kinghunt-report")).empty());

  box.write("kinghunt-report/result.json", proof);
  CHECK(refute_with_little_room({"--baseline", "kinghunt-report/result.json"}).exit_code == 2);
  CHECK(box.read("kinghunt-report/result.json") == proof);
}
