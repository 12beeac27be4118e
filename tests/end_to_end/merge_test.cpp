// Shards, and kinghunt merge.
#include <nlohmann/json.hpp>

#include "reports/json.hpp"
#include "tests/support/commands.hpp"
#include "verifier/system/files.hpp"

using namespace kinghunt;
using namespace kinghunt::test;
using Json = nlohmann::json;
namespace fs = std::filesystem;

namespace {

const std::string CARELESS = test::source_path("tests/fixtures/reports/careless.cpp");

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

}  // namespace

TEST_CASE("eight merged shards equal the single run", "[reports][merge][slow]") {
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
  check_bad_input(merge_with(SMALL_PROOF), "not a shard");
  check_bad_input(merge_with(SMALL_PROOF + Command{"--shard", "1/2"}), "duplicate");
  check_bad_input(merge_with(SMALL_PROOF + Command{"--shard", "2/3"}), "number of shards is 3");
  check_bad_input(merge_with(SMALL_PROOF + second + Command{"--max-moves", "70"}), "limit is 70");
  check_bad_input(merge_with(SMALL_PROOF + second + Command{"--all"}), "--all");
  check_bad_input(merge_with(Command{"verify", "simple", "--radius", "1"} + second), "radius is 1");
  check_bad_input(merge_with(Command{"verify", CARELESS, "--radius", "2"} + second),
                  "another player");
  check_bad_input(box.kinghunt({"merge", results[0], results[1], "--out", "shard-1"}),
                  "would replace");

  Json dealt = box.result("shard-2");
  dealt["shard"]["split"] = 2;
  box.write("odd/result.json", dealt.dump());
  check_bad_input(box.kinghunt({"merge", results[0], "odd/result.json"}), "another version");

  Json rebuilt = box.result("shard-2");
  rebuilt["player"]["submission_sha256"] = sha256("another adapter");
  box.write(results[1], rebuilt.dump());
  check_bad_input(box.kinghunt(Command{"merge"} + results), "another build");
  CHECK_FALSE(fs::exists(box.path("kinghunt-report")));
}
