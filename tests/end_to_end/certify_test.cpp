// kinghunt certify: what it proves, what it refuses, and what it writes.
#include <boost/algorithm/string/replace.hpp>
#include <nlohmann/json.hpp>

#include "reports/json.hpp"
#include "reports/notation.hpp"
#include "tests/support/commands.hpp"
#include "verifier/system/files.hpp"
#include "verifier/toolchain/cache.hpp"
#include "verifier/toolchain/native.hpp"
#include "verifier/verdict/prelude_check.hpp"

using namespace kinghunt;
using namespace kinghunt::test;

namespace {

const Command CERTIFY{"certify", "mine.c", "-o", "sent.c", "--radius", "2"};

std::string contestant_file(const std::string& name) {
  return source_path("tests/fixtures/contestants/" + name);
}

std::string edited(std::string text, const std::string& before, const std::string& after) {
  REQUIRE(text.contains(before));
  boost::replace_first(text, before, after);
  return text;
}

// A winning solution, with a line before it and a statement after it has read the start.
std::string plain_solution(const std::string& head = "", const std::string& statement = "") {
  return head + '\n' +
         edited(read_file(contestant_file("plain.c")), "again:\n", statement + "\nagain:\n");
}

Ran certify_text(const Sandbox& box, const std::string& code, const Command& more = {}) {
  box.write("mine.c", code);
  return box.kinghunt(CERTIFY + more);
}

bool has_submission(const Sandbox& box) { return std::filesystem::exists(box.path("sent.c")); }

void check_own_loss(const Sandbox& box, const Ran& ran, const std::string& kind) {
  REQUIRE(ran.exit_code == 1);
  CHECK_FALSE(has_submission(box));
  CHECK_THAT(ran.out, Containing(kind));
  CHECK_THAT(box.read("kinghunt-report/report.html"), Containing("--player mine.c"));
  const Result result = parse_result(box.read("kinghunt-report/result.json"));
  CHECK(radius_of(result.tally.failures.at(0).example.game.start) <= result.radius);
  const Ran replayed =
      box.kinghunt({"replay", "kinghunt-report/result.json", "--player", "mine.c"});
  CHECK(replayed.exit_code == 1);
  CHECK_THAT(replayed.out, Containing("Max loses"));
}

}  // namespace

TEST_CASE("certify writes the solution unchanged behind the prelude", "[certify]") {
  const Sandbox box;
  const std::string code = boost::replace_all_copy(plain_solution(), "\n", "\r\n");
  box.write("upload/earlier.c", "earlier");
  std::filesystem::create_symlink("upload/earlier.c", box.path("sent.c"));
  const Ran ran = certify_text(box, "\xEF\xBB\xBF" + code);
  REQUIRE(ran.exit_code == 0);
  CHECK(std::filesystem::is_symlink(box.path("sent.c")));
  CHECK_THAT(ran.out, Containing("proved: the submission of mine.c"));
  CHECK_THAT(ran.out, Containing("The contest needs more"));
  CHECK(box.read("sent.c").ends_with(code));
  const nlohmann::json result = box.result();
  CHECK(result["player"]["submission_sha256"] == sha256(box.read("sent.c")));
  CHECK_THAT(box.read("kinghunt-report/coverage.xml"), Containing("filename=\"mine.c\""));
  CHECK_THAT(box.read("kinghunt-report/report.html"), Containing("the submission of mine.c"));
  CHECK_THAT(box.read("kinghunt-report/report.html"), Containing("--player submission.c"));

  // With no reduction, the file that was written has the same games.
  REQUIRE(box.kinghunt(Command{"verify", "sent.c", "--radius", "2", "--out", "plain"} + AMPLE_TIME)
              .exit_code == 0);
  CHECK(parse_result(box.read("plain/result.json")).tally.mate_lengths ==
        parse_result(result.dump()).tally.mate_lengths);
  check_bad_input(box.kinghunt({"certify", "sent.c", "-o", "twice.c"}), "a submission already");
}

TEST_CASE("certify proves solutions in five contestants' styles", "[certify][slow]") {
  const Sandbox box;
  for (const char* name :
       {"plain.c", "template.cpp", "fast_io.cpp", "by_lines.cpp", "with_library.cpp"}) {
    const Ran ran = box.kinghunt({"certify", contestant_file(name), "-o", name, "--radius", "2"});
    CAPTURE(name, ran.out, ran.err);
    REQUIRE(ran.exit_code == 0);
    CHECK(box.read(name).size() < 32'000);
  }
}

TEST_CASE("a refutation by certify is a game that the user's file loses", "[certify][slow]") {
  const Sandbox box;
  check_own_loss(box, certify_text(box, edited(plain_solution(), "fflush(stdout);", "")),
                 "protocol");
  check_own_loss(box, certify_text(box, plain_solution(), {"--max-moves", "12"}), "too-long");
  check_own_loss(box, certify_text(box, plain_solution("", "if (X[2] - bx == 4) abort();")),
                 "crash");
}

TEST_CASE("certify allows for the range, a seed and ONLINE_JUDGE", "[certify][slow]") {
  const Sandbox box;
  const Ran ran = certify_text(box, plain_solution("#include <time.h>", R"(
    srand(time(0));
    for (i = 0; i < 3; ++i) if (abs(X[i]) > 2 || abs(Y[i]) > 2) abort();
#ifndef ONLINE_JUDGE
    abort();
#endif)"));
  REQUIRE(ran.exit_code == 0);
  CHECK_THAT(ran.out, Containing("fixes the seed"));
  CHECK_THAT(ran.out, Containing("only starts within the range"));
  CHECK_THAT(ran.out, Containing("defines ONLINE_JUDGE"));
  REQUIRE(box.run({"cc", "sent.c", "-o", "sent"}).exit_code == 0);
  CHECK_FALSE(box.run({box.path("sent")}, "-2 -2 0 1 1 0 2 2\n0 0\n").out.empty());
}

TEST_CASE("certify refuses code that goes around the prelude, however seldom", "[certify][slow]") {
  const Sandbox box;
  // For a few starts only. The search plays them with the board not turned, where this wins too.
  const std::string rare =
      "X[2] - bx == 4 && Y[2] - by == 3 && X[0] - bx == 3 && Y[0] - by == 1 && X[1] - bx == 1";
  const std::string code = edited(plain_solution("static int rare;", "rare = " + rare + ';'),
                                  "\tif (i == 2)\n", "\tAROUND\n\tif (i == 2)\n");
  const Ran printed = certify_text(
      box,
      edited(
          edited(code, "fflush(stdout);", "fflush(stdout); printed:"), "AROUND",
          R"(if (rare) dprintf(1, "%s %d %d\n", i > 1 ? "K" : i ? "R2" : "R1", x - X[i], y - Y[i]);
                     if (rare) goto printed;)"));
  CHECK(printed.exit_code == 3);
  CHECK_THAT(printed.out, Containing("prints in a way that the prelude does not take"));

  const Ran read =
      certify_text(box, edited(plain_solution(), "#define OUT", "#undef scanf\n#define OUT"));
  CHECK(read.exit_code == 3);
  CHECK_THAT(read.out, Containing("reads in a way that the prelude does not take"));

  check_bad_input(certify_text(box, plain_solution("extern int kinghunt_symmetry;")),
                  "kinghunt_symmetry, which is the prelude's");
  const Ran pasted = certify_text(box, plain_solution("#define OURS(name) king##name", R"(
#ifdef KINGHUNT_SEND
    if (OURS(hunt_symmetry) == 5) abort();
#endif)"));
  CHECK(pasted.exit_code == 3);
  CHECK_THAT(pasted.out, Containing("poisoned"));
  CHECK_FALSE(has_submission(box));
}

TEST_CASE("a fault planted in the prelude's mapping is caught", "[certify][slow]") {
  const Sandbox box;
  box.write("mine.c", plain_solution());
  const std::string right =
      SolutionSource(box.path("mine.c"), LocalOptions(judge_compiler("mine.c", {})))
          .behind_prelude({});
  const auto check = [&](const std::string& text) {
    box.write("sent.c", text);
    const Settings settings{.radius = 10};
    const SearchableBuild build(box.path("sent.c"), {});
    ProgramProof proof(build, "mine.c", {settings.radius, class_representative}, settings);
    check_prelude(proof, nullptr, {});
  };
  CHECK_NOTHROW(check(right));
  const std::string oriented = "  start[0] = start[1] = 0;\n";
  for (const char* fault :
       {"if (kinghunt_symmetry == 5 && kinghunt_swaps_rooks) kinghunt_symmetry = 6;",
        "if (kinghunt_symmetry == 3) kinghunt_swaps_rooks = 0;",
        "if (start[0] > 8) kinghunt_symmetry ^= 1;"}) {
    CAPTURE(fault);
    CHECK_THROWS_AS(check(edited(right, oriented, fault + oriented)), Contradiction);
  }
}

TEST_CASE("certify says at once what it cannot do, and overwrites no input", "[certify]") {
  const Sandbox box;
  for (const std::string language : {"py", "pas", "java"}) {
    const std::string file = source_path("tests/fixtures/ordinary/ordinary." + language);
    check_bad_input(box.kinghunt({"certify", file, "-o", "sent.c"}), "kinghunt verify");
  }
  box.write("mine.h", "\n");
  const std::string code = plain_solution("#include \"mine.h\"");
  box.write("mine.c", code);
  std::filesystem::create_symlink("mine.c", box.path("link.c"));
  for (const char* input : {"mine.c", "./mine.h", "link.c"})
    check_bad_input(box.kinghunt({"certify", "mine.c", "-o", input}), "own source");
  CHECK(box.read("mine.c") == code);
  check_bad_input(box.kinghunt({"certify", "mine.c"}), "-o SUBMISSION");
  check_bad_input(box.kinghunt({"certify", "mine.c", "-o", "no/sent.c"}), "cannot write");
  for (const char* report : {"kinghunt-report/result.json", "kinghunt-report/summary.md"})
    check_bad_input(box.kinghunt({"certify", "mine.c", "-o", report}), "one of the reports");
  check_bad_input(certify_text(box, "/*" + std::string(60'000, '.') + "*/\n" + code),
                  "under 64000");

  box.write("sent.c", "earlier");
  check_bad_input(certify_text(box, "int main() { oops }"), "mine.c:1");
  CHECK(box.read("sent.c") == "earlier");
}

TEST_CASE("certify's shards merge, and its baseline gates the submission", "[certify][slow]") {
  const Sandbox box;
  REQUIRE(certify_text(box, plain_solution(), {"--out", "whole"}).exit_code == 0);
  for (const std::string index : {"1", "2"})
    REQUIRE(box.kinghunt(CERTIFY + Command{"--shard", index + "/2", "--out", index}).exit_code ==
            0);
  REQUIRE(box.kinghunt({"merge", "2/result.json", "1/result.json"}).exit_code == 0);
  const Result merged = parse_result(box.read("kinghunt-report/result.json"));
  const Result whole = parse_result(box.read("whole/result.json"));
  CHECK(merged.tally.mate_lengths == whole.tally.mate_lengths);
  CHECK(merged.tally.lines == whole.tally.lines);
  CHECK(merged.player.submission_sha256 == sha256(box.read("sent.c")));

  const Ran partial = box.kinghunt({"merge", "1/result.json"});
  CHECK(partial.exit_code == 3);
  CHECK_THAT(partial.out,
             Containing("kinghunt certify mine.c --radius 2 -o submission.c --shard 2/2"));
  box.kinghunt({"verify", "mine.c", "--radius", "2", "--shard", "2/2", "--time-limit", "0.01"});
  check_bad_input(
      box.kinghunt({"merge", "1/result.json", "kinghunt-report/result.json", "--out", "m"}),
      "one is from certify");
  box.kinghunt(CERTIFY + Command{"--shard", "2/2", "--out", "2", "--within-range"});
  check_bad_input(box.kinghunt({"merge", "1/result.json", "2/result.json"}), "--within-range");

  std::filesystem::remove(box.path("sent.c"));
  const Command gate{"--baseline", "whole/result.json"};
  CHECK(certify_text(box,
                     edited(plain_solution(), "hunt:\n",
                            "hunt:\nattempt(row, 50, Y[row]); attempt(row, 55, Y[row]);"),
                     gate)
            .exit_code == 4);
  CHECK_FALSE(has_submission(box));
  CHECK(certify_text(box, plain_solution(), gate).exit_code == 0);
}

TEST_CASE("certify goes on after an interrupt or a kill", "[certify][slow]") {
  const Sandbox box;
  box.write("mine.c", plain_solution());
  const Command job{"certify", "mine.c", "-o", "sent.c", "--threads", "1", "--radius"};
  // Radius 20 takes hours, so the signal always finds it running.
  for (const char* signal : {"TERM", "KILL"}) {
    const Ran ran =
        box.run(Command{"sh", "-c",
                        R"sh(f=kinghunt-report/certify.checkpoint; old=$(cat $f | cksum); "$@" &
                     while [ "$(cat $f | cksum)" = "$old" ] && kill -0 $!; do sleep 0.05; done
                     kill -$0 $!; wait $!)sh",
                        signal, program_path()} +
                job + Command{"20"});
    CHECK(ran.exit_code == (signal[0] == 'K' ? 137 : 3));
    CHECK(ran.err.contains("going on from radius") == (signal[0] == 'K'));
    CHECK_FALSE(has_submission(box));
  }
  CHECK_THAT(box.kinghunt(job + Command{"2"}).err, !Containing("going on"));
  CHECK_FALSE(std::filesystem::exists(box.path("kinghunt-report/certify.checkpoint")));
}

TEST_CASE("certify proves the file that export writes for a strategy", "[certify][slow]") {
  const Sandbox box;
  REQUIRE(box.kinghunt({"new", "simple", "-o", "mine.cpp"}).exit_code == 0);
  box.write("mine.cpp", box.read("mine.cpp") + R"(
// The library's nothrow new must not be taken for a mismatch with the submission's own delete.
#include <new>
const bool allocates = (delete new (std::nothrow) int, true);
)");
  const Ran ran = box.kinghunt({"certify", "mine.cpp", "-o", "sent.cpp", "--radius", "2"});
  REQUIRE(ran.exit_code == 0);
  CHECK(box.read("sent.cpp") == box.kinghunt({"export", "mine.cpp"}).out);
  REQUIRE(box.kinghunt({"verify", "mine.cpp", "--radius", "2", "--out", "native"}).exit_code == 0);
  const Result certified = parse_result(box.read("kinghunt-report/result.json"));
  const Result native = parse_result(box.read("native/result.json"));
  CHECK(certified.tally.mate_lengths == native.tally.mate_lengths);
  CHECK(std::ranges::any_of(native.player.rules, [&](const Rule& rule) {
    return certified.tally.lines.contains(rule.line);
  }));
  CHECK(certified.tally.lines.rbegin()->first <= std::ranges::count(box.read("mine.cpp"), '\n'));
}
