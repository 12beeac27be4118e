// What the reports say about a result, in every format.
#include <pugixml.hpp>

#include "reports/grade_formats.hpp"
#include "reports/html.hpp"
#include "reports/json.hpp"
#include "reports/markdown.hpp"
#include "reports/terminal.hpp"
#include "reports/text.hpp"
#include "reports/xml.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/samples.hpp"
#include "tests/support/sandbox.hpp"

using namespace kinghunt;
using namespace kinghunt::test;

namespace {

std::string query(const std::string& xml, const std::string& path) {
  pugi::xml_document document;
  REQUIRE(document.load_string(xml.c_str()));
  return pugi::xpath_query(path.c_str()).evaluate_string(document);
}

// The formats that people read.
std::vector<std::string> prose_reports(const Result& result) {
  return {to_terminal(result, {}, false), to_markdown(result, {}), to_html(result, {})};
}

// Radius 1 is won, and the run was stopped in radius 2.
Result stopped_run() {
  Result result = sample_proof();
  result.radius = 2;
  result.total_starts = 101'960;
  result.reason = "the time limit was reached";
  conclude(result, {{true, result.tally}});
  return result;
}

}  // namespace

TEST_CASE("shares and counts do not mislead", "[reports]") {
  CHECK(with_commas(30'003'227'060) == "30,003,227,060");
  CHECK(percent(1, 1'000'000) == "<0.01%");
  CHECK(percent(999'999, 1'000'000) == ">99.99%");
  CHECK(percent(1, 8) == "12.50%");
}

TEST_CASE("users' text stays text in every format", "[reports]") {
  const std::string name = "</script><b>|*x*`&\x1b[2J\n\xff";
  Result result = parse_result(format_1_text());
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

TEST_CASE("a file's name cannot add an attribute to the page of grades", "[reports]") {
  const std::string page = grades_html({.solutions = {{R"(a" style="color:red.py)"}}});
  CHECK_THAT(page, Containing(R"(title="a&quot; style=&quot;color:red.py")") &&
                       !Containing(R"(a" style)"));
}

TEST_CASE("only a complete proof passes a property or condemns a rule", "[reports]") {
  const std::string passed = "count(//testcase[not(*)])";
  Result result = sample_proof();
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
  const std::string junit = to_junit(parse_result(format_1_text()), {});
  CHECK(query(junit, "count(//testcase[not(*)])") == "0");
  CHECK(query(junit, "//testcase[@name='Every move is legal']/failure/@type") == "illegal-move");
  CHECK_THAT(query(junit, "//failure"), Containing("Start: "));
  CHECK(query(junit, "//testsuite/@failures = count(//failure)") == "true");
}

TEST_CASE("Cobertura puts each rule on its own line", "[reports]") {
  const std::string xml = to_cobertura(sample_proof());
  CHECK(query(xml, "//class/@filename") == "src/mine.cpp");
  CHECK(query(xml, "concat(//line[@number=9]/@hits, ' ', //line[@number=12]/@hits)") == "3 0");
  CHECK(query(xml, "/coverage/@line-rate") == "0.6667");
  CHECK(to_cobertura(Result{}).empty());
}

TEST_CASE("the page stays under 1 MB at the greatest radius and move limit", "[reports]") {
  Result result = sample_proof();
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
  result.player.source = std::string(300, '<') + '\n';
  while (result.player.source.size() < 2'000'000) result.player.source += result.player.source;
  for (int line = 1; line < 8000; ++line) result.tally.lines[line] = line % 2 == 0;
  CHECK(to_html(result, {}).size() < 1'000'000);
}

TEST_CASE("junit.xml has only the totals that junit-10.xsd allows on testsuites", "[reports]") {
  const std::string junit = to_junit(stopped_run(), {});
  CHECK(query(junit,
              "count(/testsuites/@*) - count(/testsuites/@name | /testsuites/@tests | "
              "/testsuites/@failures | /testsuites/@errors | /testsuites/@time)") == "0");
  CHECK(query(junit, "//testsuite/@skipped") == "5");
}

TEST_CASE("an incomplete run says what it checked and what to run next", "[reports]") {
  Result result = stopped_run();
  result.run = {.longest_seen = 71,
                .proof_seconds = 30 * 3600,
                .next_steps = {{"To go on", "kinghunt verify mine.cpp --time-limit none"}}};
  for (const std::string& text : prose_reports(result)) {
    CHECK_THAT(text, Containing("264 starts (0.26% of all), with every start within radius 1") &&
                         Containing("only over the starts won") && Containing("71 moves") &&
                         Containing("30.0 h") && Containing("--time-limit none") &&
                         !Containing("close to the limit"));
  }
  result.run.longest_seen = 72;
  for (const std::string& text : prose_reports(result)) {
    CHECK_THAT(text, Containing("a game lasted 72 moves, close to the limit of 80"));
  }

  result.run = {};
  conclude(result, {});
  for (const std::string& text : prose_reports(result)) {
    CHECK_THAT(text, Containing("was not checked") && !Containing("showed no failure"));
  }
}

TEST_CASE("the losses of a stopped run are a share of the starts searched", "[reports]") {
  Result result = stopped_run();
  result.counts_all = true;
  result.tally.failures = {{"", 792, 1, {Failure::ROOK_CAPTURED, "Why.", HANGS_A_ROOK}}};
  conclude(result, {{false, result.tally}});
  for (const std::string& text : prose_reports(result)) {
    CHECK_THAT(text, Containing("75.00% of the 1,056 searched") && !Containing("0.78%"));
  }
}

TEST_CASE("the terminal shows one example of each kind of failure", "[reports]") {
  Result result = sample_proof();
  result.counts_all = true;
  result.verdict = Verdict::REFUTED;
  result.tally.failures = {{"a", 1, 1, {Failure::ROOK_CAPTURED, "First.", HANGS_A_ROOK}},
                           {"b", 1, 2, {Failure::ROOK_CAPTURED, "Second.", HANGS_A_ROOK}},
                           {"", 1, 3, {Failure::TOO_LONG, "Third.", SAMPLE, 17}}};
  CHECK_THAT(to_terminal(result, {}, false),
             Containing("First.") && !Containing("Second.") &&
                 Containing("Third. Line 17 of mine.cpp printed the last move."));
}

TEST_CASE("a verdict about one start or a submission never reads as a wider one", "[reports]") {
  Result result = sample_proof({{5, 1}});
  result.start = SAMPLE.start;
  for (const std::string& text : prose_reports(result)) {
    CHECK_THAT(text, Containing("mates from the start 3 2 0 3 2 0 1 0.") &&
                         !Containing("every legal start") && !Containing("never fired"));
  }
  CHECK(query(to_junit(result, {}), "//testsuite/@name") ==
        "mine.cpp from the start 3 2 0 3 2 0 1 0");

  result = sample_proof();
  result.player.certified = true;
  for (const std::string& text : prose_reports(result)) {
    CHECK_THAT(text, Containing("proved: the submission of mine.cpp mates") &&
                         Containing("proves nothing about mine.cpp on its own"));
  }
  CHECK(query(to_junit(result, {}), "//testcase/@classname") == "the submission of mine.cpp");
  result.verdict = Verdict::REFUTED;
  result.tally.failures = {{"", 1, 1, {Failure::ROOK_CAPTURED, "Why.", HANGS_A_ROOK}}};
  CHECK_THAT(to_terminal(result, {}, false), Containing("refuted: mine.cpp does not always mate"));
}

TEST_CASE("only a strategy's audit is called independent", "[reports]") {
  Result result = sample_proof();
  result.audited = true;
  CHECK_THAT(to_terminal(result, {}, false), Containing("by the independent checker"));
  result.player.kind = PlayerKind::PROGRAM;
  for (const std::string& text : {to_terminal(result, {}, false), to_junit(result, {})})
    CHECK_THAT(text, Containing("search with noise") && !Containing("independent"));
}

TEST_CASE("lines add up across shells, and are dead only after a whole proof", "[reports]") {
  Result result = sample_proof();
  result.player = {PlayerKind::PROGRAM, "./src/mine.cpp"};
  result.player.source = "\uFEFFone\r\n\xCF\xF0\rthree\n";
  Tally first = result.tally;
  first.lines = {{1, true}, {2, false}, {3, false}, {5, false}, {6, true}, {9, false}};
  result.radius = 2;
  conclude(result, {{true, first}, {true, {.lines = {{1, false}, {2, true}}}}});
  for (const std::string& text : prose_reports(result)) {
    CHECK_THAT(text, Containing("3 of 6") && Containing("dead code: 3-5, 9"));
  }
  CHECK_THAT(to_html(result, {}), Containing("[\"one\",\"\uFFFD") && Containing("\",\"three\"]"));
  const std::string xml = to_cobertura(result);
  CHECK(query(xml,
              "concat(//class/@filename, ' ', //line[@number=2]/@hits, //line[@number=3]/@hits)") ==
        "src/mine.cpp 10");

  result.verdict = GENERATE(Verdict::INCOMPLETE, Verdict::SHARD_HOLDS);
  for (const std::string& text : prose_reports(result)) {
    CHECK_THAT(text, Containing("not reached: 3-5, 9") && !Containing("dead code"));
  }
}

TEST_CASE("a command gives a shell exactly its words", "[reports]") {
  const std::vector<std::string> words{"printf", "%s|", "", "it's", "$HOME `x` *", "a=b", "-1"};
  CHECK(Sandbox().run({"sh", "-c", shell_command(words)}).out == "|it's|$HOME `x` *|a=b|-1|");
}
