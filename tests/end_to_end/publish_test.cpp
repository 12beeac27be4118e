// Report files, the gate, shards and the page, through the real program.
#include <unistd.h>

#include <nlohmann/json.hpp>
#include <set>

#include "reports/json.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/sandbox.hpp"
#include "verifier/system/files.hpp"

using namespace kinghunt;
using test::Ran;
using test::Sandbox;
using Json = nlohmann::json;
namespace fs = std::filesystem;

namespace {

const std::string CARELESS = test::source_path("tests/fixtures/reports/careless.cpp");
const Command SMALL_PROOF{"verify", "simple", "--radius", "2"};

Command operator+(Command command, const Command& more) {
  command.insert(command.end(), more.begin(), more.end());
  return command;
}

std::set<std::string> files_in(const fs::path& folder) {
  std::set<std::string> names;
  for (const auto& entry : fs::directory_iterator(folder)) names.insert(entry.path().filename());
  return names;
}

void check_refused(const Ran& ran, const std::string& cause) {
  CHECK(ran.exit_code == 2);
  CHECK(ran.out.empty());
  CHECK_THAT(ran.err, Containing(cause));
}

// Returns the shards' result files.
Command run_shards(const Sandbox& box, const Command& verify, int count) {
  Command results;
  for (int index = 1; index <= count; ++index) {
    const std::string folder = "shard-" + std::to_string(index);
    const std::string shard = std::to_string(index) + '/' + std::to_string(count);
    const int code = box.kinghunt(verify + Command{"--shard", shard, "--out", folder}).exit_code;
    REQUIRE((code == 0 || code == 1));
    results.push_back(folder + "/result.json");
  }
  return results;
}

// All that a merge promises to share with a single run.
Json essentials(Json result) {
  for (Json& use : result["rule_uses"]) use = use["fired"] != 0;
  result.erase("run");
  result.erase("notes");
  return result;
}

// Recipes call kinghunt by name. This one notes each call, and is killed if told to be.
Command recipe(const Sandbox& box, const std::string& name, const Command& environment = {}) {
  box.write("bin/kinghunt", R"(#!/bin/sh
echo "$1 $3" >>calls
if [ "$3" = "$DOOMED_SHARD" ]; then kill -KILL $$; fi
exec "$KINGHUNT" "$@"
)");
  fs::permissions(box.path("bin/kinghunt"), fs::perms::owner_all);
  return Command{"env", "PATH=" + box.path("bin").string() + ':' + std::getenv("PATH"),
                 "HOME=" + box.path().string(), "KINGHUNT=" + test::program_path(),
                 "DOOMED_SHARD=none"} +
         environment + Command{test::source_path("docs/recipes/" + name)};
}

// Opens the report in Chromium and returns what drive.js saw.
Json browse(const Sandbox& box) {
  // CTest shows this failure as a skip. A snap cannot read the sandbox.
  if (std::getenv("CI") == nullptr &&
      box.run({"sh", "-c", "command -v chromium | grep -v ^/snap/"}).exit_code != 0) {
    FAIL("Skipped, for want of Chromium");
  }
  std::string page = box.read("kinghunt-report/report.html");
  const std::string driver = read_file(test::source_path("tests/fixtures/reports/drive.js"));
  box.write("page.html", page.insert(page.find("<style>"), "<script>{" + driver + "}</script>"));
  const Ran ran = box.run(
      Command{"chromium", "--headless", "--disable-gpu", "--disable-quic", "--no-first-run",
              "--disable-background-networking", "--disable-component-update", "--disable-sync",
              "--enable-logging=stderr", "--user-data-dir=" + box.path("profile").string()} +
      (geteuid() == 0 ? Command{"--no-sandbox"} : Command{}) +
      Command{"--dump-dom", "file://" + box.path("page.html").string()});
  INFO(ran.err);
  REQUIRE(ran.exit_code == 0);
  CHECK_THAT(ran.err, !Containing("CONSOLE"));
  const std::size_t title = ran.out.find("<title>") + std::string_view("<title>").size();
  Json seen = Json::parse(ran.out.substr(title, ran.out.find("</title>") - title));
  CHECK(seen["errors"] == Json::array());
  return seen;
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
  check_refused(box.kinghunt({"verify", "--out", "file/reports"}), "cannot write to file/reports");
  box.write("out/report.html/inside", "mine");
  check_refused(box.kinghunt({"verify", "--out", "out"}), "it is a folder");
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

TEST_CASE("the gate passes an equal proof, fails a worse one and keeps its baseline", "[reports]") {
  const Sandbox box;
  const Command gated = SMALL_PROOF + Command{"--baseline", "kinghunt-report/result.json"};
  REQUIRE(box.kinghunt(SMALL_PROOF).exit_code == 0);
  const Ran equal = box.kinghunt(gated);
  CHECK(equal.exit_code == 0);
  CHECK_THAT(equal.out, Containing("No worse than the baseline"));

  // In this baseline one start is won a move sooner.
  Json better = box.result();
  better["mate_lengths"]["2"] = better["mate_lengths"]["2"].get<int>() - 1;
  better["mate_lengths"]["1"] = better["mate_lengths"]["1"].get<int>() + 1;
  box.write("kinghunt-report/result.json", better.dump());
  const Ran worse = box.kinghunt(gated);
  CHECK(worse.exit_code == 4);
  CHECK_THAT(worse.out, Containing("1 move more"));
  CHECK_THAT(box.read("kinghunt-report/junit.xml"), Containing("failures=\"1\""));
  const std::string kept =
      "kinghunt-report/baseline-" + sha256(better.dump()).substr(0, 8) + ".json";
  CHECK_THAT(worse.err, Containing(kept));
  CHECK(box.read(kept) == better.dump());
}

TEST_CASE("a baseline of another claim is refused", "[reports]") {
  const Sandbox box;
  const Command baseline{"--baseline", "kinghunt-report/result.json"};
  check_refused(box.kinghunt(SMALL_PROOF + baseline), "cannot read");
  REQUIRE(box.kinghunt(SMALL_PROOF).exit_code == 0);
  check_refused(box.kinghunt(Command{"verify"} + baseline), "is for radius 2");
  check_refused(box.kinghunt(SMALL_PROOF + baseline + Command{"--max-moves", "50"}), "limit of 80");
  REQUIRE(box.kinghunt(SMALL_PROOF + Command{"--max-moves", "3"}).exit_code == 1);
  check_refused(box.kinghunt(SMALL_PROOF + baseline), "not a proof");
}

TEST_CASE("eight merged shards equal the single run", "[reports][merge]") {
  const Sandbox box;
  const Command proof{"verify", "simple", "--radius", "3"};
  // This limit holds at radius 2 and fails further out.
  REQUIRE(box.kinghunt(SMALL_PROOF).exit_code == 0);
  const Command tight = proof + Command{"--max-moves", box.result()["longest_mate"].dump()};
  const Command broken{"verify", CARELESS, "--radius", "2", "--max-moves", "8"};
  const Command all{"--all"};
  const Command program{"verify", test::source_path("tests/fixtures/programs/grid.c"), "--radius",
                        "1"};
  for (const Command& verify : {proof, tight, tight + all, broken, broken + all, program + all}) {
    CAPTURE(verify);

    const int exit_code = box.kinghunt(verify + Command{"--out", "single"}).exit_code;
    CHECK(exit_code == (verify == proof ? 0 : 1));
    Command results = run_shards(box, verify, 8);
    std::ranges::reverse(results);
    CHECK(box.kinghunt(Command{"merge"} + results).exit_code == exit_code);
    CHECK(essentials(box.result()) == essentials(box.result("single")));
  }
}

TEST_CASE("a missing or stopped shard makes the merge incomplete", "[reports][merge]") {
  const Sandbox box;
  const Command results = run_shards(box, SMALL_PROOF, 3);
  CHECK(box.result("shard-2")["verdict"] == "shard-holds");
  CHECK(box.kinghunt({"merge", results[0], results[2]}).exit_code == 3);
  CHECK(box.result()["reason"] == "shard 2/3 is missing");
  CHECK(box.result()["proved_radius"] == 0);

  Json stopped = box.result("shard-2");
  stopped.update({{"verdict", "incomplete"}, {"reason", "it was interrupted"}});
  stopped["shells"][1]["finished"] = false;
  box.write(results[1], stopped.dump());
  CHECK(box.kinghunt(Command{"merge"} + results).exit_code == 3);
  CHECK(box.result()["reason"] == "shard 2/3 is incomplete: it was interrupted");
  CHECK(box.result()["proved_radius"] == 1);

  // As a shard looks when it is stopped while its strategy compiles.
  Result unbuilt = parse_result(box.read(results[1]));
  unbuilt.player.rules.clear();
  unbuilt.player.submission_sha256.clear();
  conclude(unbuilt, {});
  box.write(results[1], to_json(unbuilt));
  CHECK(box.kinghunt({"merge", results[1], results[0], results[2]}).exit_code == 3);
  CHECK(box.result()["player"] == box.result("shard-1")["player"]);

  const Command refuted = run_shards(box, SMALL_PROOF + Command{"--max-moves", "2"}, 2);
  CHECK(box.kinghunt({"merge", refuted[0]}).exit_code == 1);
}

TEST_CASE("merge refuses what does not belong together", "[reports][merge]") {
  const Sandbox box;
  const Command results = run_shards(box, SMALL_PROOF, 2);
  const auto merge_with = [&](const Command& verify) {
    box.kinghunt(verify + Command{"--out", "odd"});
    return box.kinghunt({"merge", results[0], "odd/result.json"});
  };
  const Command second{"--shard", "2/2"};
  check_refused(merge_with(SMALL_PROOF), "not a shard");
  check_refused(merge_with(SMALL_PROOF + Command{"--shard", "1/2"}), "duplicate");
  check_refused(merge_with(SMALL_PROOF + Command{"--shard", "2/3"}), "number of shards is 3");
  check_refused(merge_with(SMALL_PROOF + second + Command{"--max-moves", "70"}), "limit is 70");
  check_refused(merge_with(SMALL_PROOF + second + Command{"--all"}), "--all");
  check_refused(merge_with(Command{"verify", "simple", "--radius", "1"} + second), "radius is 1");
  check_refused(merge_with(Command{"verify", CARELESS, "--radius", "2"} + second),
                "another player");
  check_refused(box.kinghunt({"merge", results[0], results[1], "--out", "shard-1"}),
                "would replace");

  Json dealt = box.result("shard-2");
  dealt["shard"]["split"] = 2;
  box.write("odd/result.json", dealt.dump());
  check_refused(box.kinghunt({"merge", results[0], "odd/result.json"}), "another version");

  Json rebuilt = box.result("shard-2");
  rebuilt["player"]["submission_sha256"] = sha256("another adapter");
  box.write(results[1], rebuilt.dump());
  check_refused(box.kinghunt(Command{"merge"} + results), "another build");
  CHECK_FALSE(fs::exists(box.path("kinghunt-report")));
}

TEST_CASE("the GNU parallel recipe resumes after a killed shard", "[reports][recipes]") {
  const Sandbox box;
  const Command arguments{"4", "my shards", "simple", "--radius", "2"};
  const Ran killed = box.run(recipe(box, "parallel.sh", {"DOOMED_SHARD=3/4"}) + arguments);
  CHECK(killed.exit_code == 3);
  CHECK_THAT(killed.out, Containing("shard 3/4 is missing"));

  box.write("calls", "");
  CHECK(box.run(recipe(box, "parallel.sh") + arguments).exit_code == 0);
  CHECK(box.read("calls") ==
        "verify 10000/10000\n--version \nverify 3/4\nmerge my shards/shard-2/result.json\n");
  CHECK(box.result("my shards/merged")["verdict"] == "proved");
  check_refused(box.run(recipe(box, "parallel.sh") + arguments + Command{"--all"}),
                "another proof");
}

TEST_CASE("the GNU parallel recipe does not resume after a header has changed", "[recipes]") {
  const Sandbox box;
  box.write("solution.cpp", "#include <logic.h>\n");
  const std::string logic = read_file(test::source_path("tests/fixtures/programs/relative.cpp"));
  const Command prove = recipe(box, "parallel.sh", {"CPATH=" + box.path("headers").string()}) +
                        Command{"2", "shards", "solution.cpp", "--radius", "1"};
  box.write("headers/logic.h", logic);
  CHECK(box.run(prove).exit_code == 0);
  box.write("headers/logic.h", logic + "const int broken = (throw 1, 0);\n");
  check_refused(box.run(prove), "another proof");
}

TEST_CASE("the Slurm recipe runs the shard of its array task", "[reports][recipes]") {
  const Sandbox box;
  for (const std::string task : {"1", "2"}) {
    const Command script = recipe(box, "slurm.sh", {"SLURM_ARRAY_TASK_ID=" + task});
    CHECK(box.run(script + Command{"2", "all", "simple", "--radius", "2"}).exit_code == 0);
  }
  CHECK(box.kinghunt({"merge", "all/shard-1/result.json", "all/shard-2/result.json"}).exit_code ==
        0);
  CHECK(box.result()["starts"]["won"] == 101'960);
}

TEST_CASE("the page steps through a proof's longest game by button and by key",
          "[reports][browser]") {
  const Sandbox box;
  REQUIRE(box.kinghunt(SMALL_PROOF).exit_code == 0);
  const Json seen = browse(box);
  CHECK(seen["headline"] == "simple mates from all 101,960 starts.");
  CHECK(seen["bars"] == box.result()["mate_lengths"].size());

  // Start, forward, right arrow, left arrow, back, end.
  const Json& steps = seen["steps"];
  CHECK(steps[0]["caption"] == "The start. White is to move.");
  CHECK(steps[0]["attacked"] > 0);
  CHECK(steps[1]["options"] > 0);
  CHECK_THAT(steps[2]["caption"].get<std::string>(), Containing("Black steps to"));
  CHECK(steps[2]["board"] != steps[1]["board"]);
  CHECK(steps[3] == steps[1]);
  CHECK(steps[4] == steps[0]);
  CHECK_THAT(steps[5]["caption"].get<std::string>(), Containing("Mate."));
}

TEST_CASE("the page lists every failure group, and a rule's name stays text",
          "[reports][browser]") {
  const Sandbox box;
  const std::string name = "</script><img src=x onerror=oops()>";
  std::string source = read_file(CARELESS);
  box.write("<i>.cpp",
            source.replace(source.find("shuffle"), std::string_view("shuffle").size(), name));
  REQUIRE(
      box.kinghunt({"verify", "<i>.cpp", "--radius", "2", "--max-moves", "8", "--all"}).exit_code ==
      1);
  const Json seen = browse(box);
  CHECK_THAT(seen["headline"].get<std::string>(), Containing("<i>.cpp loses from"));
  CHECK(seen["groups"] == box.result()["failures"].size());
  CHECK(seen["rules"].back() == name);
  CHECK(seen["silent"] == Json{"not seen"});
}
