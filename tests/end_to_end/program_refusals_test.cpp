// Programs that depend on something outside the game, or on undefined behaviour, are not proved.
#include "tests/support/solution.hpp"

namespace kinghunt::test {

using nlohmann::json;

namespace {

// The hunt that follows a refusal would find nothing in these programs, so it is cut short.
std::string log_until_refusal(const Sandbox& box, const std::string& file) {
  const Ran ran = verify_until(box, "cannot be proved", {file, "--radius", "1"});
  CHECK(ran.exit_code != 0);
  return ran.err;
}

}  // namespace

TEST_CASE("State that is not captured is named, and the program is hunted", "[program]") {
  // Each of these loses, so that its hunt soon ends.
  const auto [solution, reason] = GENERATE(table<Solution, const char*>(
      {{{.globals = "#include <time.h>", .think = "if (time(0)) abort();"}, "clock"},
       {{.think = R"(if (rare && !fopen("no such file", "r")) abort();)"}, "opens a file"},
       {{.think = "if (rare) { stdin = fdopen(9, \"r\"); abort(); }"}, "system call"},
       {{.globals = "#include <sys/utsname.h>\nstruct utsname host;",
         .start = "if (uname(&host) == 0) abort();"},
        "system call"},
       {{.think = R"(if (!getenv("NO_SUCH_NAME")) abort();)"}, "environment"},
       {{.globals = "#include <pthread.h>\nvoid* idle(void* p) { return p; }",
         .think = "pthread_t t; if (rare) pthread_create(&t, 0, idle, 0), abort();"},
        "thread"},
       {{.think = R"(if (rare && fopen("/dev/urandom", "r")) abort();)"}, "opens a file"},
       {{.think = "if (__builtin_ia32_rdtsc()) abort();"}, "rdtsc"},
       {{.globals = "#include <random>",
         .think = "std::random_device()(), abort();",
         .file = "a.cpp"},
        "random_device"}}));
  const Sandbox box;
  const Ran ran =
      box.kinghunt(Command{"verify", solution.write(box), "--radius", "1"} + AMPLE_TIME);
  CHECK(ran.exit_code == 1);
  CHECK_THAT(ran.err, Containing(reason));
  CHECK_THAT(ran.err, Containing("cannot be proved"));
}

TEST_CASE("A program that wins by the clock or by luck is not proved", "[program]") {
  const Solution solution =
      GENERATE(Solution{.globals = "#include <time.h>", .start = "srand(time(0));"},
               Solution{.globals = "int* volatile cell;",
                        .start = "cell = malloc(4000);",
                        .think = "if (rare && cell[500] != 0) abort();"});
  const Sandbox box;
  verify_until(box, "hunting for a lost game", {solution.write(box), "--radius", "1"});
  const json result = box.result();
  CHECK(result["verdict"] == "incomplete");
  CHECK_THAT(result["reason"].dump(), Containing("hunt found no lost game"));
  CHECK(result["proved_radius"] == 0);
  CHECK(result["starts"]["won"] == 0);
}

TEST_CASE("A program that looks outside is still searched for a rare fault", "[program][slow]") {
  // One start in 101,960 loses. The second fault is a loop, which the hunt must play out.
  const std::string from_one_start =
      "static int moves, doomed;"
      "if (!moves++) doomed = x == 2 && y == -1 && a.piece[0].x == -4 && a.piece[0].y == 3 &&"
      "  a.piece[1].x == -1 && a.piece[1].y == -1 && a.piece[2].x == -3 && a.piece[2].y == 1;";
  auto [solution, kind] = GENERATE(table<Solution, const char*>(
      {{{.globals = "#include <random>\nstd::mt19937 dice(std::random_device{}());",
         .think = "if (doomed && moves == 3) abort();",
         .file = "solution.cpp"},
        "crash"},
       {{.globals = "#include <time.h>",
         .start = "srand(time(0));",
         .think = "if (moves > 1) moves = 1;"
                  "if (doomed && merit(a, o) == 2)"
                  "  o = rook_order(0, 1, (a.piece[0].x == -50 ? -40 : -50) - a.piece[0].x);"},
        "too-long"}}));
  solution.think.insert(0, from_one_start);
  const json result = verify_program(solution, {"--radius", "2"});
  CHECK(result["counterexample"]["kind"] == kind);
  CHECK_THAT(result["run"]["notes"].dump(), Containing("in depth") && !Containing("slower one"));
  CHECK(result["proved_radius"] == 0);
  CHECK(result["starts"]["won"] == 0);
}

TEST_CASE("A fault that only the real process could show is not proved", "[program]") {
  const std::string condition = GENERATE("envp[0]", "argv[0][0] == '/'", "environ[0]");
  INFO(condition);
  const json result =
      verify_program(Solution{.globals = "extern char** environ;",
                              .think = "if (doomed && " + condition + ") o.dx = 200;"});
  CHECK(result["verdict"] == "refuted");
}

TEST_CASE("Undefined behaviour in one start is named, with its line", "[program]") {
  const auto [fault, reason] = GENERATE(table<std::string, std::string>(
      {{"int unset; if (*(volatile int*)&unset == 77) fflush(0);", "never set"},
       {"int* volatile p = malloc(4); if (*p == 77) fflush(0);", "never set"},
       {"int* volatile p = calloc(4, 1); free(p); if (*p == 77) fflush(0);", "was freed"},
       {"struct { unsigned set : 3, unset : 1; }* volatile p = malloc(4); p->set = 1; if "
        "(p->unset) fflush(0);",
        "never set"},
       {"static volatile int cells[4], spare[4]; cells[x + 3] = spare[0];", "out of bounds"},
       {"volatile char* volatile p = malloc(4); p[9] = 1;", "heap-buffer-overflow"},
       {"volatile int big = 2147483647; big += x;", "overflow"}}));
  INFO(fault);
  const Sandbox box;
  const std::string file = Solution{.think = "if (doomed) { " + fault + " }"}.write(box);
  const std::string log = log_until_refusal(box, file);
  CHECK_THAT(log, Containing(reason));
  CHECK_THAT(log, Containing("(line " + std::to_string(Solution::THINK_LINE) + ")"));
}

TEST_CASE("Memory that only other games have set is still unset", "[program]") {
  const Sandbox box;
  const Solution solution{.start = "int now = 0; volatile int* late = malloc(4000);",
                          .think =
                              "if (++now == 3 && !doomed) late[900] = 1;"
                              "if (now == 4 && late[900] == 77) fflush(0);"};
  CHECK_THAT(log_until_refusal(box, solution.write(box)), Containing("never set"));
}

TEST_CASE("Undefined behaviour in C++ is named, with its line", "[program][slow]") {
  const auto [name, reason] = GENERATE(
      table<std::string, std::string>({{"after_free", "was freed"}, {"overflow", "overflow"}}));
  CHECK_THAT(log_until_refusal(Sandbox(), source_path("tests/fixtures/planted/" + name + ".cpp")),
             Containing(reason) && Containing("(line "));
}

TEST_CASE("What the C library does in one start counts", "[program][slow]") {
  const Sandbox box;
  const auto verify = [&](const std::string& name, const std::string& compiler = "") {
    return verify_program(box, source_path("tests/fixtures/planted/" + name + ".cpp"),
                          {"--radius", "1", "--threads", "1"}, compiler);
  };
  for (const char* name : {"control", "qsort", "newlocale"}) {
    INFO(name);
    CHECK(verify(name)["verdict"] == "proved");
  }
  for (const char* name : {"unget", "errno", "setlocale", "snprintf", "big_block"}) {
    INFO(name);
    CHECK(verify(name)["verdict"] == "refuted");
  }
  CHECK(verify("fortify", "c++ -D_FORTIFY_SOURCE=2")["verdict"] == "refuted");
}

}  // namespace kinghunt::test
