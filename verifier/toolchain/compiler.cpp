#include "verifier/toolchain/compiler.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <cstring>
#include <iterator>
#include <sstream>

#include "reports/input_error.hpp"
#include "verifier/system/machine.hpp"
#include "verifier/toolchain/cache.hpp"

namespace kinghunt {
namespace {

namespace fs = std::filesystem;

std::string hash_inputs(const Compiler& compiler, const fs::path& source, const fs::path& scratch) {
  constexpr std::size_t MAX_EXPANDED_BYTES = 256 << 20;
  const fs::path expanded = scratch / "expanded";
  const Command preprocess = {"-E", "-w", source, "-o", expanded};
  const Finished verbose = compiler.with({"-v"}).try_run(preprocess);
  if (!verbose.succeeded()) compiler.run(preprocess);  // For the messages alone.
  return sha256(boost::replace_all_copy(
      compiler.identity + verbose.output + read_file(expanded, MAX_EXPANDED_BYTES),
      scratch.string(), ""));
}

}  // namespace

Finished Compiler::try_run(const Command& arguments, const fs::path& folder) const {
  constexpr std::size_t MAX_MESSAGES = 1 << 16;
  const ScratchFolder temporaries;
  Variables all = variables;
  all["TMPDIR"] = temporaries.path();
  Finished finished = run_command(with(arguments).command, stop, folder, std::chrono::minutes(10),
                                  MAX_MESSAGES, all);
  for (const int error : {ENOSPC, EDQUOT, EFBIG}) {
    if (finished.succeeded() || !finished.output.contains(std::strerror(error))) continue;
    throw SystemError(fmt::format("cannot write in {}: {}; XDG_CACHE_HOME can name another folder",
                                  temporaries.path().parent_path().string(), std::strerror(error)));
  }
  return finished;
}

void Compiler::run(const Command& arguments, const fs::path& folder) const {
  const Finished finished = try_run(arguments, folder);
  if (!finished.succeeded()) throw InputError("compilation failed:\n" + finished.output);
}

bool Compiler::accepts(const std::string& flag) const {
  Command probe = {flag, "-E", "/dev/null"};
  if (!std::ranges::contains(command, "-x")) probe.insert(probe.begin(), "-xc++");
  return try_run(probe).succeeded();
}

Compiler Compiler::with(const Command& flags) const {
  Compiler extended = *this;
  extended.command.append_range(flags);
  extended.identity += fmt::format("\n{}", fmt::join(flags, " "));
  return extended;
}

std::string Compiler::fingerprint(const fs::path& source) const {
  return hash_inputs(*this, source, ScratchFolder().path());
}

std::string Compiler::fingerprint_of_text(std::string_view text) const {
  const ScratchFolder scratch;
  replace_file(scratch.path() / "source.cpp", text);
  return hash_inputs(*this, scratch.path() / "source.cpp", scratch.path());
}

Command compiler_command(const char* variable, const char* usual) {
  std::istringstream words(environment(variable));
  Command command{std::istream_iterator<std::string>(words), {}};
  if (command.empty()) command = {usual};
  if (command[0].contains('/')) command[0] = fs::absolute(command[0]);
  return command;
}

Compiler find_compiler(const char* variable, const char* usual, const StopToken& stop) {
  const Command command = compiler_command(variable, usual);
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
