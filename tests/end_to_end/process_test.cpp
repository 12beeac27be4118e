// `kinghunt verify` on solutions that run as processes.
#include "verifier/players/process/process.hpp"

#include <fcntl.h>

#include <csignal>
#include <fstream>
#include <nlohmann/json.hpp>
#include <thread>

#include "tests/support/catch.hpp"
#include "tests/support/sandbox.hpp"
#include "verifier/toolchain/solution.hpp"

namespace kinghunt::test {
namespace {

using namespace std::chrono_literals;

constexpr Board MATE_IN_ONE{{0, 0}, {-1, 9}, {9, -9}, {2, 0}};  // R2 -9 0

std::string process_fixture(const std::string& name) {
  return source_path("tests/fixtures/processes/" + name);
}

// The time limit is only a backstop for a slow machine.
Ran hunt_with(const Sandbox& box, const Command& player) {
  Command arguments = {"verify", "--threads", "1", "--time-limit", "300"};
  arguments.append_range(player);
  return box.kinghunt(arguments);
}

void check_refuted(const Sandbox& box, const Command& player, const std::string& kind,
                   const std::string& message) {
  const Ran ran = hunt_with(box, player);
  INFO(player.back() << '\n' << ran.out << ran.err);
  REQUIRE(ran.exit_code == 1);
  CHECK(box.result()["counterexample"]["kind"] == kind);
  CHECK_THAT(ran.out, Containing(message));
}

Command shell_player(const std::string& script) { return {"--", "sh", "-c", script}; }

std::vector<pid_t> pids_in(const std::filesystem::path& file) {
  std::ifstream list(file);
  return {std::istream_iterator<pid_t>(list), {}};
}

// A zombie has no command line.
bool is_running(pid_t pid) {
  return std::ifstream("/proc/" + std::to_string(pid) + "/cmdline").peek() != EOF;
}

bool eventually(const std::function<bool()>& holds) {
  for (int tries = 0; tries < 6000 && !holds(); ++tries) std::this_thread::sleep_for(10ms);
  return holds();
}

}  // namespace

TEST_CASE("a winning process is incomplete, never proved", "[process]") {
  const Sandbox box;
  const Ran ran = box.kinghunt({"verify", "--radius", "1", "--time-limit", "4", "--", "python3",
                                process_fixture("fences.py")});
  CHECK(ran.exit_code == 3);
  CHECK_THAT(ran.out, Containing("The hunt, with seed 1, played"));
  const nlohmann::json result = box.result();
  CHECK(result["run"]["moves_played"] > 0);
  CHECK(result["verdict"] == "incomplete");
  CHECK(result["proved_radius"] == 0);
  CHECK(result["starts"]["won"] == 0);
}

TEST_CASE("faults planted in Python, Pascal, Java and shell are found", "[process]") {
  const Sandbox box;
  check_refuted(box, {process_fixture("rare_ending.py")}, "illegal-move", "next to the black king");
  check_refuted(box, {process_fixture("dithers.py"), "--radius", "2"}, "too-long",
                "Black repeats the same");
  check_refuted(box, {process_fixture("trail.pas")}, "crash", "Range check error");
  check_refuted(box, {process_fixture("ladder.java"), "--max-moves", "20"}, "too-long", "No mate");
  check_refuted(box, {"--max-moves", "1", process_fixture("shuffle.sh")}, "too-long",
                "No mate by move 1");
}

TEST_CASE("each way to misbehave has its own message", "[process]") {
  const Sandbox box;
  check_refuted(box, shell_player("read a; read b"), "protocol", "flush the output");
  check_refuted(box, shell_player("cat | sh -c 'read a; read b' | cat"), "protocol",
                "flush the output");
  check_refuted(box, shell_player("printf 'K 1 0'; read a; read b"), "protocol", "no line break");
  check_refuted(box, shell_player("exit 0"), "protocol", "exited before the game was over");
  check_refuted(box, shell_player("sleep 600 & exit 0"), "protocol",
                "exited before the game was over");
  check_refuted(box, shell_player("exec >&-; read a; read b"), "protocol", "closed its output");
  check_refuted(box, shell_player("echo hello; exit 1"), "protocol", "\"hello\" where R1, R2 or K");
  check_refuted(box, shell_player("yes ''"), "protocol", "blanks and no move");
  check_refuted(box, shell_player("yes >&2"), "hang", "floods standard error");
  check_refuted(box, shell_player("read a; while :; do :; done"), "hang", "computed for 3 s");
  check_refuted(box, shell_player("printf 'R1 '; kill -SEGV $$"), "crash", "segmentation fault");
  check_refuted(box, shell_player(R"(printf 'one\n\033[2Jtwo\n' >&2; exit 7)"), "crash",
                R"(exit code 7; its standard error ends "one | \x1b[2Jtwo")");
  check_refuted(box, shell_player("echo K 5 5; kill -SEGV $$"), "illegal-move", "one square");
  check_refuted(box, shell_player("echo K $$ 5"), "illegal-move", "nondeterministic");
  check_refuted(box, shell_player("read a; echo R1 $((20 + $$ % 80)) 0; read b; exit 7"), "crash",
                "exit code 7");
}

TEST_CASE("a process may be slow, spaced oddly, and leave after its mate", "[process]") {
  for (const char* script :
       {R"(read a; printf '\r\n R2\t-9\r\n0\r\n')", "printf 'R2 -9 0'",
        "cat | { sleep 0.3; echo R2 -9 0; }", "echo R2 -9 0; exec sleep 600"}) {
    INFO(script);
    CHECK(referee(*process_contestant({"sh", "-c", script}), MATE_IN_ONE, scripted({}), 80).mate);
  }
}

TEST_CASE("a process hears 0 0 on every ending", "[process]") {
  const Sandbox box;
  for (const std::string output : {"R2 -9 0", "K 5 5", "garbage", "R2 1 0", ""}) {
    const auto white =
        process_contestant({"sh", "-c", R"(exec 3>"$0"; read a; echo $1; read b; echo "$b" >&3)",
                            box.path("heard"), output});
    referee(*white, MATE_IN_ONE, scripted({}), 80);
    CHECK(box.read("heard") == "0 0\n");
  }
}

TEST_CASE("a process that stays after 0 0 gets one warning", "[process]") {
  const Sandbox box;
  const std::string warning = "did not exit";
  const std::string said = hunt_with(box, shell_player("read a; echo K 5 5; exec sleep 600")).err;
  CHECK(said.contains(warning));
  CHECK(said.find(warning) == said.rfind(warning));
  CHECK_THAT(hunt_with(box, shell_player("read a; echo K 5 5; read b")).err, !Containing(warning));
}

TEST_CASE("no process outlives a hunt", "[process]") {
  const int signal = GENERATE(0, SIGINT, SIGTERM, SIGKILL);
  const Sandbox box;
  // Nothing can follow a process into a session of its own after SIGKILL.
  const std::string script = std::string("read a || exit; ") +
                             (signal == SIGKILL ? "" : "setsid ") +
                             "sleep 600 & a=$!; sleep 600 & echo $$ $a $! >>pids; " +
                             (signal == 0 ? "echo K 5 5" : "wait");
  const Descriptor nothing(open("/dev/null", O_RDWR | O_CLOEXEC));
  const Child run({program_path(), "verify", "--", "sh", "-c", script},
                  {nothing.get(), nothing.get(), nothing.get()}, box.path());
  REQUIRE(eventually([&] { return !pids_in(box.path("pids")).empty(); }));
  kill(run.pid(), signal);
  CHECK(run.wait(5min) == (signal == 0 ? 1 : signal == SIGKILL ? 128 + SIGKILL : 3));
  CHECK(eventually([&] { return std::ranges::none_of(pids_in(box.path("pids")), is_running); }));
}

TEST_CASE("solutions build under any name, and errors point at the user's file", "[process]") {
  struct Language {
    std::string extension;
    std::string good;
    std::string bad;
    std::string line;
  };
  const Language language = GENERATE(
      Language{".c", "#include <stdio.h>\r\nint main(){int class=0;puts(\"hi\");return class;}",
               "int main(){\nx;}", ":2:"},
      Language{".PY", "print('hi')\r\n", "x = 1\ndef f(:\n", "\", line 2"},
      Language{".pas", "begin\r\nwriteln('hi') end.", "begin\nx := 1 end.", "(2,"},
      Language{".dpr", "function f: string; begin Result := 'hi' end;\r\nbegin writeln(f) end.",
               "begin\nx := 1 end.", "(2,"},
      Language{".java",
               "// public class \xE0\xE1 {\r\npublic final class Hi { char c = '{'; }\r\nclass B {"
               "public static void main(String[] a) { System.out.println(\"hi\"); } }",
               "public class Hi {\nint x = y; }", ":2:"});
  const Sandbox box;
  const std::string name = "a \"папка\"/-it's ход" + language.extension;
  box.write(name, "\xEF\xBB\xBF" + language.good);
  CHECK(box.run(build_solution(box.path(name))).out == "hi\n");
  box.write(name, language.bad);
  CHECK_THROWS_WITH(build_solution(box.path(name)), Containing(name + language.line));
}

TEST_CASE("a change to an included file is built", "[process]") {
  const Sandbox box;
  box.write("a.cpp", "#include \"code.h\"\nint main() { return CODE; }");
  box.write("a.pas", "begin halt({$I code.inc}) end.");
  for (const int code : {5, 6}) {
    box.write("code.h", "#define CODE " + std::to_string(code));
    box.write("code.inc", std::to_string(code));
    CHECK(box.run(build_solution(box.path("a.cpp"))).exit_code == code);
    CHECK(box.run(build_solution(box.path("a.pas"))).exit_code == code);
  }
}

TEST_CASE("a solution that cannot be run is bad input, not a loss", "[process]") {
  const Sandbox box;
  box.write("solution.rb", "puts 1");
  for (const auto& [player, message] : std::vector<std::pair<Command, std::string>>{
           {{"solution.rb"}, "after --"},
           {{"missing.py"}, "missing.py"},
           {{"--", "./missing"}, "cannot run ./missing"},
           {shell_player("./missing"), "exit code 127"},
           {{"--all", "--", "true"}, "--all needs an exhaustive search"}}) {
    const Ran ran = hunt_with(box, player);
    CHECK(ran.exit_code == 2);
    CHECK_THAT(ran.err, Containing(message));
  }
}

}  // namespace kinghunt::test
