// replay, show and the interactor, as users and judges run them.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <future>
#include <nlohmann/json.hpp>

#include "tests/support/catch.hpp"
#include "tests/support/sandbox.hpp"
#include "verifier/system/files.hpp"

using namespace kinghunt;
using namespace kinghunt::test;

namespace {

const std::string START = "3 2 0 3 2 0 1 0";

// Solutions, as shell scripts. Each keeps the last thing that it was told in the file `heard`.
const std::string LISTEN = "while read line; do echo $line > heard; done";
const std::string WINNER =
    "for m in 'R2 2 0' 'R1 4 0' 'R2 0 1' 'K 1 0' 'R2 0 1'; do read l; echo $m; done; " + LISTEN;
const std::string LOSER = "read l; echo R2 0 1; read l; echo R1 3 0; " + LISTEN;
const std::string BABBLER = "printf 'Enter\\033[2J a position:\\n'; " + LISTEN;

std::string sample(const std::string& name) {
  return read_file(source_path("tests/fixtures/sample/" + name));
}

struct Dialect {
  std::string name;
  std::string arguments;
  std::string log;
  int accepted, wrong, bad_format, judges_fault;

  // Kattis and DOMjudge need the interactor to exit before a losing solution does.
  [[nodiscard]] bool sends_ending(int exit_code) const {
    return exit_code == accepted || name != "kattis";
  }
};

const std::vector<Dialect> DIALECTS = {
    {"testlib", "input output answer report", "output", 0, 1, 2, 3},
    {"ejudge", "input output answer 4242 info", "output", 0, 5, 4, 6},
    {"kattis", "input answer feedback/ some_flag", "feedback/judgemessage.txt", 42, 43, 43, 1}};

// Joins the interactor and a solution by two pipes. The exit code is the interactor's.
Ran judge(const Sandbox& box, const Dialect& dialect, const std::string& input,
          const std::string& solution) {
  box.write("input", input);
  box.write("answer", "");
  std::filesystem::create_directory(box.path("feedback"));
  const std::string script = fmt::format(
      R"(rm -f pipe; mkfifo pipe; sh -c "$1" < pipe | "$0" interactor --dialect {} {} > pipe)",
      dialect.name, dialect.arguments);
  return box.run({"sh", "-c", script, program_path(), solution});
}

}  // namespace

TEST_CASE("each dialect rules on a winning, a losing and a babbling solution", "[debugging]") {
  for (const Dialect& dialect : DIALECTS) {
    CAPTURE(dialect.name);
    const Sandbox box;
    const auto rules = [&](const std::string& input, const std::string& solution, int exit_code,
                           const char* message) {
      box.write("heard", "");
      const Ran ran = judge(box, dialect, input, solution);
      CHECK(ran.exit_code == exit_code);
      CHECK_THAT(ran.err, Containing(message));
      CHECK((box.read("heard") == "0 0\n") == dialect.sends_ending(exit_code));
    };
    rules(sample("game.in"), WINNER, dialect.accepted, "ok Mate at move 5.");
    CHECK_THAT(box.read(dialect.log), Containing(sample("game.log")));
    rules(START + " 1 0", LOSER, dialect.wrong, "wrong answer At move 2, R1 3 0 lets Black take");
    CHECK_THAT(box.read(dialect.log), Containing("to (3 3) and took the 1st rook"));
    rules(START, "echo K 5 5; " + LISTEN, dialect.wrong, "the king moves one square");
    rules(START, BABBLER, dialect.bad_format, R"("Enter\x1b[2J")");
    CHECK(judge(box, dialect, START, "true").exit_code == dialect.bad_format);
    CHECK(judge(box, dialect, START, "yes ''").exit_code == dialect.bad_format);
    CHECK(box.read("answer").empty());
    CHECK_FALSE(std::filesystem::exists(box.path("4242")));
  }
}

TEST_CASE("output after the mate is not judged", "[debugging]") {
  const Sandbox box;
  const std::string boaster =
      R"(printf 'R2 2 0\nR1 4 0\nR2 0 1\nK 1 0\nR2 0 1\nMate!\n'; )" + LISTEN;
  for (const Dialect& dialect : DIALECTS) {
    CHECK(judge(box, dialect, sample("game.in"), boaster).exit_code == dialect.accepted);
  }
}

TEST_CASE("a silent solution does not hold the interactor for ever", "[debugging]") {
  const std::array<Sandbox, 4> boxes;
  const auto start = [&](std::size_t box, const Dialect& dialect, const std::string& solution) {
    return std::async(std::launch::async, judge, std::cref(boxes.at(box)), dialect, START,
                      solution);
  };
  std::vector<std::future<Ran>> silent;
  silent.reserve(DIALECTS.size());
  for (const Dialect& dialect : DIALECTS) silent.push_back(start(silent.size(), dialect, LISTEN));
  const Ran unterminated = start(3, DIALECTS[0], "printf 'R2 2 0'; " + LISTEN).get();
  CHECK(unterminated.exit_code == 2);
  CHECK_THAT(unterminated.err, Containing("no line break"));

  for (std::size_t i = 0; i < silent.size(); ++i) {
    const Ran ran = silent[i].get();
    CHECK(ran.exit_code == DIALECTS[i].wrong);
    CHECK_THAT(ran.err, Containing("flush"));
    CHECK((boxes.at(i).read("heard") == "0 0\n") == DIALECTS[i].sends_ending(ran.exit_code));
  }
}

TEST_CASE("a bad test or bad arguments are the judge's fault", "[debugging]") {
  for (Dialect dialect : DIALECTS) {
    CAPTURE(dialect.name);
    const Sandbox box;
    const auto at_fault = [&](const std::string& input, const char* why) {
      const Ran ran = judge(box, dialect, input, WINNER);
      CHECK(ran.exit_code == dialect.judges_fault);
      CHECK_THAT(ran.err, Containing(why));
    };
    at_fault("3 2 0 3", "found 4");
    CHECK(std::filesystem::exists(box.path(dialect.log)));
    at_fault("3 2 0 2 2 0 1 0", "gives check");
    dialect.arguments = "input no/such/file no/such/folder";
    at_fault(sample("game.in"), "cannot write");
    dialect.arguments = "input";
    at_fault(START, "takes INPUT");
    dialect.arguments = "missing input feedback";
    at_fault(START, "cannot read missing");
    CHECK(box.read("input") == START);
  }
}

TEST_CASE("the interactor writes testlib's report, and keeps the move limit", "[debugging]") {
  const Sandbox box;
  judge(box, DIALECTS[0], sample("game.in"), WINNER);
  CHECK(box.read("report") == "Mate at move 5.");
  judge(box, {"testlib", "input /dev/null answer report -appes"}, START, "echo '<b>'");
  CHECK_THAT(box.read("report"),
             Containing("<result outcome=\"presentation-error\">") && Containing("&lt;b&gt;"));
  const auto within = [&](int moves) {
    const Dialect limited{"testlib", fmt::format("--max-moves {} input output", moves)};
    return judge(box, limited, sample("game.in"), WINNER).exit_code;
  };
  CHECK(within(5) == 0);
  CHECK(within(4) == 1);
}

TEST_CASE("replay plays given replies against a command", "[debugging]") {
  const Sandbox box;
  const Ran typed = box.kinghunt({"replay", "--start", "(3, 2) (0, 3) (2, 0) (1, 0)", "--replies",
                                  "0 \u22121, -1 1, 1 0, -1 0", "--", "sh", "-c", WINNER});
  CHECK(typed.exit_code == 0);
  CHECK(typed.out == sample("game.log"));
  CHECK(typed.err.empty());

  box.write("game.in", "\uFEFF" + START + "\r\n1 0\r\n0 0\r\n");
  const Ran lost = box.kinghunt({"replay", "game.in", "--format", "icn", "--", "sh", "-c", LOSER});
  CHECK(lost.exit_code == 1);
  CHECK(lost.out == "w 1 k3,2|R0,3|R2,0|K1,0 2,0>2,1|3,2>4,2|0,3>3,3|4,2>3,3\n");

  const Ran built_in = box.kinghunt({"replay", "--start", "9 9 0 3 2 0 -9 -9", "--replies", "1 1"});
  CHECK(built_in.exit_code == 0);
  CHECK_THAT(built_in.out, Containing("Max wins!"));
  CHECK_THAT(built_in.err, Containing("Black defends on its own"));
}

TEST_CASE("replay prints a result's game, and tells whether a fix worked", "[debugging]") {
  const Sandbox box;
  REQUIRE(box.kinghunt({"verify", "simple", "--radius", "1", "--out", "won"}).exit_code == 0);
  const Ran longest = box.kinghunt({"replay", "won/result.json", "--format", "boards"});
  CHECK(longest.exit_code == 0);
  CHECK_THAT(longest.out, Containing("Mate at move " + box.result("won")["longest_mate"].dump()));

  REQUIRE(box.kinghunt({"verify", "simple", "--radius", "1", "--max-moves", "2"}).exit_code == 1);
  const std::string result = "kinghunt-report/result.json";
  const Ran stored = box.kinghunt({"replay", result});
  CHECK(stored.exit_code == 0);
  CHECK_THAT(stored.out, Containing("Max loses. No mate by move 2"));
  CHECK(box.kinghunt({"replay", result, "--player", "simple"}).exit_code == 1);
  CHECK(box.kinghunt({"replay", result, "--player", "simple", "--max-moves", "80"}).exit_code == 0);

  nlohmann::json edited = box.result("won");
  edited["longest_game"]["moves"].back() = "R1 5 5";
  box.write("edited.json", edited.dump());
  const Ran refused = box.kinghunt({"replay", "edited.json"});
  CHECK(refused.exit_code == 2);
  CHECK(refused.out.empty());
}

TEST_CASE("counterexample.in makes a solution play the lost game again", "[debugging]") {
  const Sandbox box;
  REQUIRE(box.kinghunt({"verify", "simple", "--radius", "2", "--max-moves", "3"}).exit_code == 1);
  REQUIRE(box.kinghunt({"export", "simple", "-o", "solution.cpp"}).exit_code == 0);
  REQUIRE(box.run({"c++", "solution.cpp", "-o", "solution"}).exit_code == 0);
  const Ran ran = box.run({box.path("solution")}, box.read("kinghunt-report/counterexample.in"));
  const auto moves = box.result()["counterexample"]["moves"].get<std::vector<std::string>>();
  CHECK(ran.exit_code == 0);
  CHECK(ran.out == fmt::format("{}\n", fmt::join(moves, "\n")));
}

TEST_CASE("replay refuses what it cannot use", "[debugging]") {
  const Sandbox box;
  box.write("cut.json", R"({"format": 1, "verd)");
  for (const auto& [arguments, why] : std::vector<std::pair<Command, std::string>>{
           {{"replay"}, "give a result.json"},
           {{"replay", "missing.in"}, "cannot read missing.in"},
           {{"replay", "cut.json"}, "cut.json: "},
           {{"replay", "--start", "1 2 3"}, "--start: a position is 8 numbers"},
           {{"replay", "--start", START, "--replies", "2 0"}, "--replies: reply 1"},
           {{"replay", "--start", "0 0 2 2 3 3 1 1"}, "next to each other"}}) {
    const Ran ran = box.kinghunt(arguments);
    CHECK(ran.exit_code == 2);
    CHECK_THAT(ran.err, Containing(why));
  }
}

TEST_CASE("show answers with the kings too far apart to try every defence", "[debugging]") {
  const Sandbox box;
  const Ran shown = box.kinghunt({"show", "0 0 3 5 7 9 50 50"});
  CHECK(shown.exit_code == 0);
  CHECK_THAT(shown.out, Containing("Mate in ") && Containing("the longest defence found"));
  const std::string command = shown.out.substr(shown.out.find(" replay "));
  CHECK_THAT(box.run({"sh", "-c", "\"$0\"" + command, program_path()}).out,
             Containing("Max wins!"));
}

TEST_CASE("a game that is too long shows which moves waste time", "[debugging]") {
  const Sandbox box;
  const Ran ran = box.kinghunt({"verify", "simple", "--radius", "1", "--max-moves", "4"});
  CHECK_THAT(ran.out, Containing("Needs") && Containing("?     "));
  CHECK_THAT(box.kinghunt({"replay", "kinghunt-report/result.json", "--format", "boards"}).out,
             Containing("This move makes no progress."));
}

TEST_CASE("show gives the move and a mate that replay confirms", "[debugging]") {
  const Sandbox box;
  const Ran shown = box.kinghunt({"show", "-3", "2", "0", "3", "2", "0", "1", "0"});
  CHECK(shown.exit_code == 0);
  CHECK(box.kinghunt({"show", "(\u22123,2)", "(0,3)", "2,0;", "1,0"}).out == shown.out);

  const std::string command = shown.out.substr(shown.out.find(" replay "));
  const Ran replayed = box.run({"sh", "-c", "\"$0\"" + command, program_path()});
  const int moves = std::stoi(shown.out.substr(shown.out.find("Mate in ") + 8));
  CHECK_THAT(replayed.out, Containing(fmt::format("Turn {}\n", moves)) &&
                               !Containing(fmt::format("Turn {}\n", moves + 1)) &&
                               Containing("Max wins!"));

  const Ran illegal = box.kinghunt({"show", "3 2 0 2 2 0 1 0"});
  CHECK(illegal.exit_code == 2);
  CHECK_THAT(illegal.out, Containing("R1"));
  CHECK_THAT(illegal.err, Containing("R1 on (0, 2) gives check"));
}
