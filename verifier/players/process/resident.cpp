#include "verifier/players/process/resident.hpp"

#include <cassert>

#include "reports/embedded.hpp"
#include "verifier/system/files.hpp"
#include "verifier/toolchain/cache.hpp"
#include "verifier/toolchain/compiler.hpp"
#include "verifier/toolchain/source_file.hpp"

namespace kinghunt {
namespace {

std::string runner_source(const std::string& name) {
  return std::string(embedded_files().at("verifier/players/process/embedded/" + name));
}

// The fresh command ends with the solution's file.
Command python_runner(Command command, const char* mode) {
  command.insert(command.end() - 1, {"-c", runner_source("resident.py"), mode});
  return command;
}

// The fresh command ends with "-cp", the solution's folder and its main class.
Command java_runner(Command command, const char* mode, const StopToken& stop) {
  const std::string file = "KinghuntResident.java";
  const std::string source = runner_source(file);
  // Every Java runs classes of version 8, so it does not matter which compiler made them.
  const auto classes = cached_build(source, [&](const auto& folder) {
    replace_file(folder / file, source);
    find_compiler("JAVAC", "javac", stop)
        .run({"-J-XX:-UsePerfData", "-nowarn", "-source", "8", "-target", "8", "-cp", ".", "-d",
              ".", file},
             folder);
  });
  assert(command.end()[-3] == "-cp");
  command.insert(command.end() - 2, {classes, "KinghuntResident", mode});
  return command;
}

}  // namespace

std::vector<ResidentRunner> resident_runners(const std::filesystem::path& file,
                                             const Command& fresh, const StopToken& stop) {
  const std::string extension = extension_of(file);
  if (extension == ".py")
    return {{python_runner(fresh, "rerun"), 6}, {python_runner(fresh, "fork"), 100}};
  if (extension == ".java")
    return {{java_runner(fresh, "reset", stop), 6}, {java_runner(fresh, "reload", stop), 12}};
  return {};
}

}  // namespace kinghunt
