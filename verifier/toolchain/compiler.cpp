#include "verifier/toolchain/compiler.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <iterator>
#include <sstream>

#include "reports/input_error.hpp"
#include "verifier/system/machine.hpp"

namespace kinghunt {

namespace fs = std::filesystem;

void Compiler::run(const Command& arguments, const fs::path& folder) const {
  Command whole = command;
  whole.insert(whole.end(), arguments.begin(), arguments.end());
  const Finished finished = run_command(whole, stop, folder);
  if (!finished.succeeded()) throw InputError("compilation failed:\n" + finished.output);
}

bool Compiler::accepts(const std::string& flag) const {
  Command probe = command;
  if (std::ranges::count(probe, "-x") == 0) probe.emplace_back("-xc++");
  probe.insert(probe.end(), {flag, "-E", "/dev/null"});
  return run_command(probe, stop).succeeded();
}

Compiler find_compiler(const char* variable, const char* usual, const StopToken& stop) {
  std::istringstream words(environment(variable));
  Command command{std::istream_iterator<std::string>(words), {}};
  if (command.empty()) command = {usual};
  if (command[0].find('/') != std::string::npos) command[0] = fs::absolute(command[0]);
  Command query = command;
  query.emplace_back("--version");
  try {
    return {command,
            fmt::format("{}\n{}", fmt::join(command, " "), run_command(query, stop).output), stop};
  } catch (const SystemError& error) {
    throw SystemError(
        fmt::format("{}; install a compiler or name one in {}", error.what(), variable));
  }
}

}  // namespace kinghunt
