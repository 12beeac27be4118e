#include <nlohmann/json.hpp>
#include <pugixml.hpp>

#include "reports/baseline.hpp"
#include "reports/diagram.hpp"
#include "reports/html.hpp"
#include "reports/input_error.hpp"
#include "reports/json.hpp"
#include "reports/markdown.hpp"
#include "reports/stills.hpp"
#include "reports/terminal.hpp"
#include "reports/text.hpp"
#include "reports/transcript.hpp"
#include "reports/xml.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/sandbox.hpp"
#include "verifier/system/files.hpp"

using namespace kinghunt;
using Json = nlohmann::json;

namespace {

// Shard 1/2 of careless.cpp, at radius 2 with --all and a limit of six moves. Never regenerate it.
std::string stored_text() {
  return read_file(test::source_path("tests/fixtures/reports/format-1.json"));
}

const Game SAMPLE_GAME{
    {{3, 2}, {0, 3}, {2, 0}, {1, 0}},
    {{ROOK2, {2, 0}}, {ROOK1, {4, 0}}, {ROOK2, {0, 1}}, {KING, {1, 0}}, {ROOK2, {0, 1}}},
    {"open", "open", "open", "open", "mate"},
    {{0, -1}, {-1, 1}, {1, 0}, {-1, 0}}};

// A proof in shape only.
Result proof(std::map<int, std::uint64_t> mate_lengths = {{1, 64}, {5, 200}}) {
  Result result{.player = {.name = "mine.cpp"}, .radius = 1, .max_moves = 80};
  result.player.rules = {{"open", "./src/mine.cpp", 7},
                         {"mate", "./src/mine.cpp", 9},
                         {"spare", "./src/mine.cpp", 12}};
  const RuleUse used{3, 1, relative(SAMPLE_GAME.start), SAMPLE_GAME.moves[0]};
  const Tally tally{.mate_lengths = std::move(mate_lengths),
                    .king_offsets = {{{2, 1}, {264, 0, 5}}},
                    .longest = LongestGame{1, SAMPLE_GAME},
                    .rule_uses = {used, used, {}}};
  result.total_starts = tally.won();
  conclude(result, {{true, tally}});
  return result;
}

// Black runs, and the king follows it for as long as any game can last.
Game longest_chase() {
  Game game{.start = {{0, 0}, {9, 9}, {8, 8}, {3, 0}}};
  game.moves.assign(MAX_MOVE_LIMIT, {KING, {-1, 0}});
  game.rules.assign(MAX_MOVE_LIMIT, std::string(500, 'r'));
  game.replies.assign(MAX_MOVE_LIMIT - 1, {-1, 0});
  return game;
}

std::string query(const std::string& xml, const std::string& path) {
  pugi::xml_document document;
  REQUIRE(document.load_string(xml.c_str()));
  return pugi::xpath_query(path.c_str()).evaluate_string(document);
}

}  // namespace

TEST_CASE("a board shows attacks in real coordinates, and stays small", "[reports]") {
  CHECK(draw_board({{3, 2}, {-900, 3}, {2, 0}, {5, 2}}) ==
        " 4     x      .    x    .    .    .\n"
        " 3    R1      x    x    x    x    x\n"
        " 2     x      .    x    k    x    K\n"
        " 1     x      .    x    .    x    x\n"
        " 0     x      x   R2    x    x    x\n"
        "    -900 ~    1    2    3    4    5\n");
}

TEST_CASE("shares and counts do not mislead", "[reports]") {
  CHECK(with_commas(30'003'227'060) == "30,003,227,060");
  CHECK(percent(1, 1'000'000) == "<0.01%");
  CHECK(percent(999'999, 1'000'000) == ">99.99%");
  CHECK(percent(1, 8) == "12.50%");
}

TEST_CASE("a stored format 1 result opens whole", "[reports]") {
  const Result result = parse_result(stored_text());
  CHECK(result.verdict == Verdict::REFUTED);
  CHECK(result.shard == Shard{1, 2});
  CHECK(result.shells.size() == 2);
  Json stored = Json::parse(stored_text());
  stored["run"]["longest_seen"] = 6;
  CHECK(Json::parse(to_json(result)) == stored);
  // As an editor on Windows might save it.
  std::string saved = "\xEF\xBB\xBF";
  for (const char letter : stored_text()) saved += letter == '\n' ? "\r\n" : std::string(1, letter);
  CHECK(to_json(parse_result(saved)) == to_json(result));
}

TEST_CASE("king offsets come back whether or not they are symmetric", "[reports]") {
  Result result = proof();
  CHECK(parse_result(to_json(result)).tally.king_offsets.size() == 1);
  const KingOffset offset{66, 0, 5};
  result.tally.king_offsets = {
      {{2, 0}, offset}, {{-2, 0}, offset}, {{0, 2}, offset}, {{0, -2}, offset}};
  CHECK(Json::parse(to_json(result))["king_offsets"]["rows"].size() == 1);
  CHECK(parse_result(to_json(result)).tally.king_offsets.at({0, -2}).won == 66);
}

TEST_CASE("text that is not a result is refused with the cause", "[reports]") {
  const std::string text = stored_text();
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
  const std::string shard = stored_text();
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
  const std::string proved = to_json(proof());
  CHECK(refusal(proved, "/run/host", "elsewhere") == "accepted");
  CHECK_THAT(refusal(proved, "/starts/total", 265), Containing("not every start is won"));
  CHECK_THAT(refusal(proved, "/max_moves", 4), Containing("longer than the move limit"));
  CHECK_THAT(refusal(proved, "/longest_game/moves/0", "R2 1 1"), Containing("by the rules"));
  CHECK_THAT(refusal(proved, "/longest_game/replies/0", {0, 1}), Containing("by the rules"));
}

TEST_CASE("users' text stays text in every format", "[reports]") {
  const std::string name = "</script><b>|*x*`&\x1b[2J\n\xff";
  Result result = parse_result(stored_text());
  result.player.name = result.player.rules[0].name = result.player.rules[0].file = name;
  result.reason = result.run.host = name;
  for (FailureGroup& group : result.tally.failures) {
    group.rule = group.example.cause = group.example.game.rules[0] = name;
  }
  const Changes changes{{"Rules", name, true}};
  const std::string shown = "</script><b>|*x*`&\\x1b[2J\\x0a\uFFFD";

  CHECK(parse_result(to_json(result)).player.name == "</script><b>|*x*`&\x1b[2J\n\uFFFD");
  CHECK_THAT(to_terminal(result, changes, false), Containing(shown));
  CHECK(query(to_junit(result, changes), "//failure/@message") == shown);
  CHECK_THAT(to_markdown(result, changes), Containing(R"(| \</script\>\<b\>\|\*x\*\`\&\\x1b\[2J)"));
  CHECK_THAT(to_html(result, changes), !Containing("<b>"));
  for (const std::string& text :
       {to_terminal(result, changes, false), to_markdown(result, changes), to_html(result, changes),
        to_junit(result, changes), to_cobertura(result)}) {
    CHECK(text.find_first_of("\x1b\xff") == std::string::npos);
  }
}

TEST_CASE("only a complete proof passes a property or condemns a rule", "[reports]") {
  const std::string passed = "count(//testcase[not(*)])";
  Result result = proof();
  CHECK(query(to_junit(result, {}), passed) == "5");
  CHECK_THAT(to_terminal(result, {}, false), Containing("never fired: \"spare\""));

  result.verdict = GENERATE(Verdict::INCOMPLETE, Verdict::SHARD_HOLDS);
  const std::string junit = to_junit(result, {});
  CHECK(query(junit, passed) == "0");
  CHECK(query(junit, "//testsuite/@errors") == (result.verdict == Verdict::INCOMPLETE ? "1" : "0"));
  for (const std::string& text :
       {to_terminal(result, {}, false), to_markdown(result, {}), to_html(result, {})}) {
    CHECK_THAT(text, Containing("not seen") && !Containing("never fired"));
  }
}

TEST_CASE("a refutation fails its own properties and passes none", "[reports]") {
  const std::string junit = to_junit(parse_result(stored_text()), {});
  CHECK(query(junit, "count(//testcase[not(*)])") == "0");
  CHECK(query(junit, "//testcase[@name='Every move is legal']/failure/@type") == "illegal-move");
  CHECK_THAT(query(junit, "//failure"), Containing("Start: "));
  CHECK(query(junit, "//testsuite/@failures = count(//failure)") == "true");
}

TEST_CASE("Cobertura puts each rule on its own line", "[reports]") {
  const std::string xml = to_cobertura(proof());
  CHECK(query(xml, "//class/@filename") == "src/mine.cpp");
  CHECK(query(xml, "concat(//line[@number=9]/@hits, ' ', //line[@number=12]/@hits)") == "3 0");
  CHECK(query(xml, "/coverage/@line-rate") == "0.6667");
  CHECK(to_cobertura(Result{}).empty());
}

TEST_CASE("the baseline is compared exactly", "[reports]") {
  constexpr std::uint64_t MANY = std::uint64_t{1} << 50;
  const Result baseline = proof({{199, MANY}, {200, MANY}});
  CHECK_FALSE(any_worse(compare(baseline, baseline)));
  CHECK_FALSE(any_worse(compare(baseline, proof({{199, MANY + 1}, {200, MANY - 1}}))));
  CHECK(any_worse(compare(baseline, proof({{199, MANY - 1}, {200, MANY + 1}}))));
  CHECK(any_worse(compare(baseline, proof({{1, 2 * MANY - 1}, {201, 1}}))));

  Result edited = baseline;
  edited.player.rules[0].name = "begin";
  CHECK(compare(baseline, edited).back().text == R"(removed: "open"; added: "begin")");
  CHECK_FALSE(any_worse(compare(baseline, edited)));
  edited.tally.rule_uses[1] = {};
  CHECK_THAT(compare(baseline, edited).back().text, Containing(R"(stopped firing: "mate")"));
  CHECK(any_worse(compare(baseline, edited)));
}

TEST_CASE("stills show Black's options, the mate and an illegal move", "[reports]") {
  const std::vector<Still> stills = stills_of(SAMPLE_GAME);
  REQUIRE(stills.size() == 10);
  CHECK(stills[1].options == std::vector<Square>{{3, 1}, {2, 2}});
  CHECK(stills[9].caption == "R2 goes to (4, 2). Mate.");

  const Game wild{SAMPLE_GAME.start, {{ROOK1, {std::numeric_limits<int>::max(), 0}}}, {""}};
  CHECK(stills_of(wild).back().fails);
  CHECK(stills_of(wild).back().board == SAMPLE_GAME.start);
  CHECK_THAT(transcript(wild), Containing("The start"));
}

TEST_CASE("a long chase is followed on the page and summed up in text", "[reports]") {
  const Still last = stills_of(longest_chase()).back();
  CHECK(last.board.black == Square{-249, 0});
  CHECK(distance(last.board.black, last.centre) < VIEW_REACH);
  CHECK_THAT(transcript(longest_chase()), Containing("the same up to move 249"));

  Game dance{{{0, 0}, {50, 9}, {60, -9}, {20, 20}}};
  for (int move = 0; move < 21; ++move) {
    dance.moves.push_back({KING, {move % 2 == 0 ? 1 : -1, 0}});
    dance.rules.emplace_back();
    if (move < 20) dance.replies.push_back({move % 2 == 0 ? -1 : 1, 0});
  }
  CHECK_THAT(transcript(dance), Containing("the same 2 moves up to move 20\n  21  K 1 0\n"));
}

TEST_CASE("the page stays under 1 MB at the greatest radius and move limit", "[reports]") {
  Result result = proof();
  result.verdict = Verdict::REFUTED;
  result.counts_all = true;
  for (int x = -2 * MAX_RADIUS; x <= 2 * MAX_RADIUS; ++x) {
    for (int y = -2 * MAX_RADIUS; y <= 2 * MAX_RADIUS; ++y)
      result.tally.king_offsets[{x, y}] = {1, 2, 250};
  }
  const std::string name(500, 'r');
  result.player.rules.assign(255, {name, "mine.cpp", 1});
  result.tally.rule_uses.assign(255, RuleUse(result.tally.rule_uses[0]));
  result.tally.failures.assign(120, {name, 1, 1, {Failure::TOO_LONG, "No mate.", longest_chase()}});
  CHECK(to_html(result, {}).size() < 1'000'000);
}
