// Writing and reading result.json.
#include <nlohmann/json.hpp>

#include "reports/input_error.hpp"
#include "reports/json.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/samples.hpp"

using namespace kinghunt;
using namespace kinghunt::test;
using Json = nlohmann::json;

TEST_CASE("a stored format 1 result opens whole", "[reports]") {
  const Result result = parse_result(format_1_text());
  CHECK(result.verdict == Verdict::REFUTED);
  CHECK(result.shard == Shard{1, 2});
  CHECK(result.shells.size() == 2);
  Json stored = Json::parse(format_1_text());
  stored["run"]["longest_seen"] = 6;
  CHECK(Json::parse(to_json(result)) == stored);
  // As an editor on Windows might save it.
  std::string saved = "\xEF\xBB\xBF";
  for (const char letter : format_1_text())
    saved += letter == '\n' ? "\r\n" : std::string(1, letter);
  CHECK(to_json(parse_result(saved)) == to_json(result));
}

TEST_CASE("king offsets come back whether or not they are symmetric", "[reports]") {
  Result result = sample_proof();
  CHECK(parse_result(to_json(result)).tally.king_offsets.size() == 1);
  const KingOffset offset{66, 0, 5};
  result.tally.king_offsets = {
      {{2, 0}, offset}, {{-2, 0}, offset}, {{0, 2}, offset}, {{0, -2}, offset}};
  CHECK(Json::parse(to_json(result))["king_offsets"]["rows"].size() == 1);
  CHECK(parse_result(to_json(result)).tally.king_offsets.at({0, -2}).won == 66);
}

TEST_CASE("text that is not a result is refused with the cause", "[reports]") {
  const std::string text = format_1_text();
  for (std::size_t size = 1; size < text.size() - 1; size += 397) {
    CHECK_THROWS_WITH(parse_result(text.substr(0, size)), "it is truncated");
  }
  CHECK_THROWS_WITH(parse_result(" \n"), "it is empty");
  CHECK_THROWS_WITH(parse_result("<html>"), Containing("not JSON"));
  CHECK_THROWS_WITH(parse_result("[1]"), Containing("not a kinghunt result"));
  CHECK_THROWS_WITH(parse_result(std::string(100'000, '[')), Containing("not a kinghunt result"));
  CHECK_THROWS_WITH(parse_result(R"({"format": 1e999})"), Containing("too large"));
  CHECK_THROWS_WITH(parse_result(R"({"format": 2})"), Containing("newer"));
  CHECK_THROWS_WITH(parse_result(R"({"format": 1})"), "`verdict` is missing");
}

TEST_CASE("a result that contradicts itself is refused with the cause", "[reports]") {
  const auto refusal = [](const std::string& text, const char* place, const Json& value) {
    Json json = Json::parse(text);
    json[Json::json_pointer(place)] = value;
    try {
      parse_result(json.dump());
    } catch (const InputError& error) {
      return std::string(error.what());
    }
    return std::string("accepted");
  };
  const std::string shard = format_1_text();
  CHECK_THAT(refusal(shard, "/radius", 41),
             Containing("`radius` is not a whole number from 1 to 40"));
  CHECK_THAT(refusal(shard, "/radius", "2"), Containing("`radius`"));
  CHECK_THAT(refusal(shard, "/shard/index", 3), Containing("`shard.index`"));
  CHECK_THAT(refusal(shard, "/starts/won", -1), Containing("`starts.won`"));
  CHECK_THAT(refusal(shard, "/starts/lost", 1), Containing("sum of `failures`"));
  CHECK_THAT(refusal(shard, "/mate_lengths/x", 1), Containing("`mate_lengths`"));
  CHECK_THAT(refusal(shard, "/verdict", "shard-holds"), Containing("does not match"));
  CHECK_THAT(refusal(shard, "/counterexample", nullptr), Containing("`counterexample`"));
  CHECK_THAT(refusal(shard, "/shells/1/mate_lengths/1", 1), Containing("do not add up"));
  CHECK_THAT(refusal(shard, "/player/rules", Json::array()), Containing("rules that it lacks"));
  const std::string proved = to_json(sample_proof());
  CHECK(refusal(proved, "/run/host", "elsewhere") == "accepted");
  CHECK_THAT(refusal(proved, "/starts/total", 265), Containing("not every start is won"));
  CHECK_THAT(refusal(proved, "/max_moves", 4), Containing("longer than the move limit"));
  CHECK_THAT(refusal(proved, "/longest_game/moves/0", "R2 1 1"), Containing("by the rules"));
  CHECK_THAT(refusal(proved, "/longest_game/replies/0", {0, 1}), Containing("by the rules"));
}

TEST_CASE("what only some runs have comes back from JSON", "[reports]") {
  Result result = parse_result(format_1_text());
  result.player.source = "int main() {}  // \xCF\xF0\xE8\r\nsecond line\n";  // Windows-1251.
  result.player.certified = true;
  result.player.command = {"ruby", "my solution.rb"};
  result.tally.lines = {{1, true}, {2, false}};
  result.tally.failures[0].example.line = 2;
  result.run = {.longest_seen = 71,
                .longest_game = SAMPLE,
                .proof_seconds = std::numeric_limits<double>::infinity(),
                .next_steps = {{"To go on", "kinghunt verify"}}};
  const Result read = parse_result(to_json(result));
  CHECK_THAT(read.player.source, Containing("\uFFFD\r\nsecond line\n"));
  CHECK(read.player.certified);
  CHECK(read.player.command == result.player.command);
  CHECK(read.tally.lines == result.tally.lines);
  CHECK(read.tally.failures[0].example.line == 2);
  CHECK(read.run.longest_seen == 71);
  CHECK(read.run.longest_game.value_or(Game{}).moves == SAMPLE.moves);
  CHECK(read.run.proof_seconds == LONGEST_TIME);
  CHECK(read.run.next_steps.at(0).command == "kinghunt verify");
}

TEST_CASE("a proof for one start cannot be read as a proof for more", "[reports]") {
  Result result = sample_proof({{5, 1}});
  result.start = SAMPLE.start;
  CHECK_THROWS_WITH(parse_result(to_json(result)), Containing("claims more"));
  result.radius = 3;
  conclude(result, {{true, result.tally}});
  REQUIRE(result.verdict == Verdict::PROVED);
  CHECK(result.proved_radius == 0);
  CHECK(parse_result(to_json(result)).start == SAMPLE.start);

  Json json = Json::parse(to_json(result));
  json["start"][0] = 4;
  CHECK_THROWS_WITH(parse_result(json.dump()), Containing("another start"));
  json.erase("start");
  CHECK_THROWS_WITH(parse_result(json.dump()), Containing("not every start is won"));

  conclude(result, {{false, result.tally}});
  CHECK(result.verdict == Verdict::INCOMPLETE);
}
