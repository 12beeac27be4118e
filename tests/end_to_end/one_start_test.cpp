// `kinghunt verify --start`.
#include <nlohmann/json.hpp>

#include "tests/support/catch.hpp"
#include "tests/support/sandbox.hpp"

namespace kinghunt::test {
namespace {

constexpr const char* FAR_START = "-10 10 3 8 10 -10 -10 -10";
const nlohmann::json FAR_START_JSON = {-10, 10, 3, 8, 10, -10, -10, -10};

std::string ordinary(const std::string& extension) {
  return source_path("tests/fixtures/ordinary/ordinary." + extension);
}

}  // namespace

TEST_CASE("one start of a program is searched against every defence", "[start]") {
  const Sandbox box;
  Command arguments = {"verify", ordinary("cpp"), "--start", FAR_START, "--time-limit", "None"};
  REQUIRE(box.kinghunt(arguments).exit_code == 0);
  CHECK(box.result()["mate_lengths"] == nlohmann::json{{"79", 1}});
  CHECK(box.result()["proved_radius"] == 0);

  arguments.insert(arguments.end(), {"--max-moves", "78"});
  REQUIRE(box.kinghunt(arguments).exit_code == 1);
  CHECK(box.result()["counterexample"]["start"] == FAR_START_JSON);
}

TEST_CASE("one start of a strategy has the same worst case however it is turned", "[start]") {
  const Sandbox box;
  REQUIRE(box.kinghunt({"verify", "simple", "--start", "(0, 0) (2, 1) (1, 3) (30, 9)"}).exit_code ==
          0);
  const nlohmann::json lengths = box.result()["mate_lengths"];
  REQUIRE(box.kinghunt({"verify", "simple", "--start", "1 1 -2 0 0 -1 -8 -29"}).exit_code == 0);
  CHECK(box.result()["mate_lengths"] == lengths);
  CHECK(box.kinghunt({"replay", "kinghunt-report/result.json"}).exit_code == 0);
  CHECK(box.kinghunt({"verify", "--start", FAR_START, "--max-moves", "9"}).exit_code == 1);
}

TEST_CASE("a process is hunted from its one start", "[start]") {
  const Sandbox box;
  REQUIRE(box.kinghunt({"verify", ordinary("py"), "--start", FAR_START, "--max-moves", "40",
                        "--time-limit", "none"})
              .exit_code == 1);
  CHECK(box.result()["counterexample"]["start"] == FAR_START_JSON);
}

TEST_CASE("a start that cannot be verified is refused", "[start]") {
  const Sandbox box;
  for (const auto& [options, message] : std::vector<std::pair<Command, std::string>>{
           {{"verify", "--start", "1 2 3"}, "--start: "},
           {{"verify", "--start", "0 0 0 5 3 3 4 4"}, "check"},
           {{"verify", "--start", "0 0 1 5 3 3 4 41"}, "at most 40"},
           {{"verify", "--start", FAR_START, "--audit"}, "cannot go with"}}) {
    const Ran ran = box.kinghunt(options);
    CHECK(ran.exit_code == 2);
    CHECK_THAT(ran.err, Containing(message));
  }
}

}  // namespace kinghunt::test
