// Bad usage, and a machine that does not cooperate.
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "tests/support/catch.hpp"
#include "tests/support/sandbox.hpp"
#include "verifier/system/machine.hpp"

using namespace kinghunt;
using namespace kinghunt::test;
namespace fs = std::filesystem;

namespace {

// Runs a shell script in which $0 is the program.
Ran shell(const Sandbox& box, const std::string& script) {
  return box.run({"bash", "-c", script, program_path()});
}

void check_incomplete(const std::string& script, const char* reason) {
  const Sandbox box;
  CHECK(shell(box, script).exit_code == 3);
  const nlohmann::json result = box.result();
  CHECK(result["verdict"] == "incomplete");
  CHECK_THAT(result["reason"].get<std::string>(), Containing(reason));
  CHECK(result["starts"]["won"] < result["starts"]["total"]);
}

}  // namespace

TEST_CASE("bad usage gets exit 2 and one line with the cause", "[cli]") {
  const Sandbox box;
  box.write("file", "");
  for (const Command& options : std::vector<Command>{{"--radious"},
                                                     {"--radius", "0"},
                                                     {"--radius", "41"},
                                                     {"--radius", "2.5"},
                                                     {"--max-moves", "0"},
                                                     {"--max-moves", "251"},
                                                     {"--threads", "0"},
                                                     {"--time-limit", "nan"},
                                                     {"--time-limit", "0"},
                                                     {"--memory-limit", "lots"},
                                                     {"--memory-limit", "512"},
                                                     {"--shard", "0/2"},
                                                     {"--shard", "3/2"},
                                                     {"--shard", "1/2/3"},
                                                     {"--shard", "1/2", "--audit"},
                                                     {"--radius", "40", "--out", "file/reports"},
                                                     {"simple", "--", "true"},
                                                     {"--audit", "--", "true"}}) {
    Command arguments = {"verify"};
    arguments.append_range(options);
    const Ran ran = box.kinghunt(arguments);
    CAPTURE(options, ran.err);
    CHECK(ran.exit_code == 2);
    CHECK(ran.out.empty());
    CHECK(std::ranges::count(ran.err, '\n') == 1);
    CHECK(std::ranges::any_of(options,
                              [&](const std::string& word) { return ran.err.contains(word); }));
  }
}

TEST_CASE("every command has help with an example, and completion", "[cli]") {
  const Sandbox box;
  CHECK(box.kinghunt({"--version"}).out == "kinghunt " KINGHUNT_VERSION "\n");
  const auto complete = [&](const std::string& words) {
    return shell(box,
                 fmt::format(
                     "source '{}'; COMP_WORDS=(\"$0\" {}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1));"
                     "_kinghunt; echo \"${{COMPREPLY[@]}}\"",
                     source_path("verifier/cli/completion.bash").string(), words))
        .out;
  };
  for (const std::string command : {"verify", "certify", "new", "export", "merge", "grade", "play",
                                    "replay", "show", "interactor", "queens"}) {
    const std::string help = box.kinghunt({command, "--help"}).out;
    CHECK_THAT(help.substr(help.find("Example:")), Containing("kinghunt " + command + " "));
    CHECK_THAT(complete("''"), Containing(command));
  }
  CHECK(complete("verify --rad") == "--radius\n");
  CHECK(complete("verify sim") == "simple\n");
  CHECK(complete("queens co") == "count\n");
}

TEST_CASE("a limit or a signal ends in an incomplete report", "[cli]") {
  const std::string endless = "\"$0\" verify simple --radius 40 --max-moves 250";
  check_incomplete(endless + " --time-limit 0.3", "time limit");
  check_incomplete("\"$0\" verify simple --radius 15 --memory-limit 40M", "memory limit");
  for (const char* signal : {"INT", "TERM"}) {
    // The report folder appears only after the handlers are in place.
    check_incomplete(fmt::format("{} & until [ -d kinghunt-report ]; do sleep 0.05; done; sleep "
                                 "0.3; kill -{} $!; wait $!",
                                 endless, signal),
                     "interrupted");
  }
}

TEST_CASE("a closed output pipe and 64 threads change no verdict", "[cli]") {
  const Sandbox box;
  CHECK(shell(box, "set -o pipefail; \"$0\" verify simple --radius 4 --threads 64 2>&1 | true")
            .exit_code == 0);
  CHECK(box.result()["verdict"] == "proved");
  CHECK(shell(box, "set -o pipefail; \"$0\" verify simple --max-moves 9 --threads 64 2>&1 | true")
            .exit_code == 1);
  CHECK(box.result()["verdict"] == "refuted");
}

TEST_CASE("two runs share one private build cache", "[cli]") {
  const Sandbox box;
  shell(box,
        "export XDG_CACHE_HOME=$PWD/cache; umask 0; \"$0\" new -o mine.cpp;"
        "\"$0\" verify mine.cpp --out a & \"$0\" verify mine.cpp --out b; wait");
  CHECK(box.result("a")["verdict"] == "refuted");
  CHECK(box.result("a")["counterexample"] == box.result("b")["counterexample"]);
  CHECK(fs::status(box.path("cache/kinghunt")).permissions() == fs::perms::owner_all);
  CHECK(std::distance(fs::directory_iterator(box.path("cache/kinghunt")), {}) == 1);
}

TEST_CASE("a container's quota bounds the defaults", "[cli]") {
  const Sandbox box;
  const ControlGroups groups{box.path("membership"), box.path("groups")};
  CHECK(usable_memory(groups) > 512 << 20);
  SECTION("version 2, set by an ancestor") {
    box.write("membership", "0::/pod/job\n");
    box.write("groups/pod/cpu.max", "50000 100000\n");
    box.write("groups/pod/memory.max", "536870912\n");
    box.write("groups/pod/job/cpu.max", "max 100000\n");
    box.write("groups/pod/job/memory.max", "max\n");
  }
  SECTION("version 1") {
    box.write("membership", "4:memory:/docker/1\n3:cpu,cpuacct:/docker/1\n");
    box.write("groups/cpu,cpuacct/cpu.cfs_quota_us", "100000\n");
    box.write("groups/cpu,cpuacct/cpu.cfs_period_us", "100000\n");
    box.write("groups/memory/memory.limit_in_bytes", "536870912\n");
  }
  CHECK(usable_cores(groups) == 1);
  CHECK(usable_memory(groups) == 512 << 20);
}
