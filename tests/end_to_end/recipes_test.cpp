// The scripts of docs/recipes/.
#include <nlohmann/json.hpp>

#include "tests/support/commands.hpp"
#include "verifier/system/files.hpp"

using namespace kinghunt;
using namespace kinghunt::test;
namespace fs = std::filesystem;

namespace {

// Recipes call kinghunt by name. This one notes each call, and is killed if told to be.
Command recipe(const Sandbox& box, const std::string& name, const Command& environment = {}) {
  box.write("bin/kinghunt", R"(#!/bin/sh
echo "$1 $3" >>calls
if [ "$3" = "$DOOMED_SHARD" ]; then kill -KILL $$; fi
exec "$KINGHUNT" "$@"
)");
  fs::permissions(box.path("bin/kinghunt"), fs::perms::owner_all);
  return Command{"env", "PATH=" + box.path("bin").string() + ':' + std::getenv("PATH"),
                 "HOME=" + box.path().string(), "KINGHUNT=" + test::program_path(),
                 "DOOMED_SHARD=none"} +
         environment + Command{test::source_path("docs/recipes/" + name)};
}

}  // namespace

TEST_CASE("the GNU parallel recipe resumes after a killed shard", "[reports][recipes]") {
  const Sandbox box;
  const Command arguments{"4", "my shards", "simple", "--radius", "2"};
  const Ran killed = box.run(recipe(box, "parallel.sh", {"DOOMED_SHARD=3/4"}) + arguments);
  CHECK(killed.exit_code == 3);
  CHECK_THAT(killed.out, Containing("shard 3/4 is missing"));

  box.write("calls", "");
  CHECK(box.run(recipe(box, "parallel.sh") + arguments).exit_code == 0);
  CHECK(box.read("calls") ==
        "verify 10000/10000\n--version \nverify 3/4\nmerge my shards/shard-2/result.json\n");
  CHECK(box.result("my shards/merged")["verdict"] == "proved");
  check_bad_input(box.run(recipe(box, "parallel.sh") + arguments + Command{"--all"}),
                  "another proof");
}

TEST_CASE("the GNU parallel recipe does not resume after a header has changed", "[recipes][slow]") {
  const Sandbox box;
  box.write("solution.cpp", "#include <logic.h>\n");
  const std::string logic = read_file(test::source_path("tests/fixtures/programs/relative.cpp"));
  const Command prove = recipe(box, "parallel.sh", {"CPATH=" + box.path("headers").string()}) +
                        Command{"2", "shards", "solution.cpp", "--radius", "1"};
  box.write("headers/logic.h", logic);
  CHECK(box.run(prove).exit_code == 0);
  box.write("headers/logic.h", logic + "const int broken = (throw 1, 0);\n");
  check_bad_input(box.run(prove), "another proof");
}

TEST_CASE("the Slurm recipe runs the shard of its array task", "[reports][recipes]") {
  const Sandbox box;
  for (const std::string task : {"1", "2"}) {
    const Command script = recipe(box, "slurm.sh", {"SLURM_ARRAY_TASK_ID=" + task});
    CHECK(box.run(script + Command{"2", "all", "simple", "--radius", "2"}).exit_code == 0);
  }
  CHECK(box.kinghunt({"merge", "all/shard-1/result.json", "all/shard-2/result.json"}).exit_code ==
        0);
  CHECK(box.result()["starts"]["won"] == 101'960);
}

TEST_CASE("the shell recipes take --threads", "[recipes]") {
  const Sandbox box;
  const std::string name = GENERATE("parallel.sh", "slurm.sh");
  const Command script =
      recipe(box, name, {"SLURM_ARRAY_TASK_ID=1"}) + Command{"1", "all", "simple", "--radius", "1"};
  for (const Command& threads : {Command{"--threads", "3"}, Command{"--threads=3"}}) {
    fs::remove_all(box.path("all"));
    CHECK(box.run(script + threads).exit_code == 0);
    CHECK(box.result("all/shard-1")["run"]["threads"] == 3);
  }
  check_bad_input(box.run(script + Command{"--threads"}), "--threads");
}
