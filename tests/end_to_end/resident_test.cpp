// Python and Java solutions in a runner that stays alive between games.
#include "verifier/players/process/resident.hpp"

#include <nlohmann/json.hpp>

#include "tests/support/catch.hpp"
#include "tests/support/sandbox.hpp"
#include "verifier/players/process/process.hpp"
#include "verifier/system/files.hpp"
#include "verifier/toolchain/solution.hpp"

namespace kinghunt::test {
namespace {

// Each solution below answers a start with "R1 0 N", where N counts the games that it remembers,
// and each reply with "R2 DX DY".
void check_games_are_apart(const Sandbox& box, const std::string& file) {
  const std::vector<ResidentRunner> runners =
      resident_runners(box.path(file), build_solution(box.path(file)));
  REQUIRE(!runners.empty());
  for (std::size_t runner = 0; runner < runners.size(); ++runner) {
    const std::unique_ptr<Contestant> white = resident_contestant(runners[runner].command);
    for (int game = 0; game < 4; ++game) {
      INFO("runner " << runner << ", game " << game);
      CHECK(white->begin({{0, 0}, {1, 2}, {3, 4}, {5, 6}}).move == Move{ROOK1, {0, 1}});
      if (game % 2 == 0) CHECK(white->reply({-1, 1}).move == Move{ROOK2, {-1, 1}});
      white->end();
    }
  }
}

const std::string PYTHON_GAME = R"(
def play(read, games):
    read()
    print("R1 0", games, flush=True)
    while True:
        line = read().strip()
        if line == "0 0":
            return
        print("R2", line, flush=True)
)";

}  // namespace

TEST_CASE("a resident Python solution begins each game afresh", "[resident]") {
  const std::string ending =
      GENERATE("seen = []\nseen.append(1)\nplay(input, len(seen))",
               "import sys\nplay(sys.stdin.readline, 1)\nsys.stdout.close()\nexit()",
               "play(open(0).readline, 1)", "import os\nplay(lambda: os.read(0, 99).decode(), 1)",
               "import threading\nthreading.Thread(target=play, args=(input, 1)).start()",
               "import os\nplay(input, 1)\nos._exit(0)",
               "import helper\nhelper.games += 1\nplay(input, helper.games)",
               "class A:\n    n = 0\nA.n += 1\nif __name__ == '__main__':\n    play(input, A.n)",
               "class A:\n    def f(self, s=[]):\n        s.append(1)\n        return len(s)\n"
               "class B(A):\n    pass\nplay(input, B().f())",
               "import dataclasses\n@dataclasses.dataclass\nclass A:\n    n: int = 0\n"
               "    def f(self):\n        seen.append(1)\n        return len(seen)\nseen = []\n"
               "play(input, A().f())",
               // It takes "0 0" for a reply, and stops only where its input ends.
               "import sys\ninput()\nprint('R1 0 1', flush=True)\nfor line in sys.stdin:\n"
               "    print('R2', line, flush=True)");
  INFO(ending);
  const Sandbox box;
  box.write("helper.py", "games = 0\n");
  box.write("a.py", PYTHON_GAME + ending + "\n");
  check_games_are_apart(box, "a.py");
}

TEST_CASE("PyPy is hunted in a resident runner too", "[resident]") {
  const Sandbox box;
  const Ran ran = box.run({"env", "PYTHON=pypy3", program_path(), "verify",
                           source_path("tests/fixtures/ordinary/ordinary.py"), "--max-moves", "30",
                           "--threads", "1", "--time-limit", "300"});
  CHECK(ran.exit_code == 1);
  CHECK_THAT(ran.out, Containing("opening") && !Containing("took a slower one"));
}

TEST_CASE("a resident Java solution begins each game afresh", "[resident]") {
  const Sandbox box;
  box.write("a.java", R"(
    import java.io.*;
    class Solution implements Runnable {
      static int games;
      static final java.util.List<Runnable> SEEN = new java.util.ArrayList<>();
      enum Piece { R1, R2 }
      interface Steps { int[] ALL = {0, 1}; }
      static class Clock { static int ticks = Steps.ALL[1]; }
      static final long WIDE_CONSTANT = 1L << 40;
      public static void main(String[] a) { new Thread(null, new Solution(), "", 1 << 26).start(); }
      public void run() {
        try (BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
             PrintWriter out = new PrintWriter(System.out, true)) {
          in.readLine();
          System.err.println("debugging\0");
          SEEN.add(() -> {});
          switch (Piece.valueOf("R1")) {
            case R1: out.println("R1 0 " + ++games * SEEN.size() * Clock.ticks++);
          }
          for (String line; ; out.println("R2 " + line))
            if ((line = in.readLine()).equals("0 0")) System.exit(0);
        } catch (IOException e) {}
      }
    })");
  check_games_are_apart(box, "a.java");
}

TEST_CASE("state that outlives a game in a resident runner refutes nothing", "[resident]") {
  const Sandbox box;
  std::string text = read_file(source_path("tests/fixtures/ordinary/ordinary.py"));
  text.insert(text.rfind("Game().play()"), "assert not hasattr(sys, 'used')\nsys.used = True\n");
  box.write("a.py", text);
  // Only a slower runner gets as far as this limit.
  CHECK(
      box.kinghunt({"verify", "a.py", "--max-moves", "20", "--threads", "1", "--time-limit", "300"})
          .exit_code == 1);
  CHECK(box.result()["counterexample"]["kind"] == "too-long");
  CHECK_THAT(box.result()["run"]["notes"].dump(), Containing("took a slower one"));
}

}  // namespace kinghunt::test
