// verify --baseline.
#include <nlohmann/json.hpp>

#include "tests/support/commands.hpp"
#include "verifier/system/files.hpp"

using namespace kinghunt;
using namespace kinghunt::test;
using Json = nlohmann::json;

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
  check_bad_input(box.kinghunt(SMALL_PROOF + baseline), "cannot read");
  REQUIRE(box.kinghunt(SMALL_PROOF).exit_code == 0);
  check_bad_input(box.kinghunt(Command{"verify"} + baseline), "is for radius 2");
  check_bad_input(box.kinghunt(SMALL_PROOF + baseline + Command{"--max-moves", "50"}),
                  "limit of 80");
  REQUIRE(box.kinghunt(SMALL_PROOF + Command{"--max-moves", "3"}).exit_code == 1);
  check_bad_input(box.kinghunt(SMALL_PROOF + baseline), "not a proof");
}
