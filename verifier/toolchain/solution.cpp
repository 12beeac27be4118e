#include "verifier/toolchain/solution.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cstdlib>
#include <cstring>

#include "reports/input_error.hpp"
#include "verifier/toolchain/java.hpp"
#include "verifier/toolchain/pascal.hpp"
#include "verifier/toolchain/searchable.hpp"
#include "verifier/toolchain/source_file.hpp"

namespace kinghunt {
namespace {

namespace fs = std::filesystem;

Command build_python(const fs::path& source, const StopToken& stop) {
  // Finds syntax errors, and the interpreter behind a launcher that would slow every game. Python
  // is stricter about the encoding of a script than compile() is, so it gets to say that itself.
  constexpr const char* CHECK = R"(
import os, sys, tokenize
sys.tracebacklimit = 0
try:
    tokenize.open(sys.argv[1]).read()
except (SyntaxError, UnicodeError):
    os.execv(sys.executable, [sys.executable, '-I', sys.argv[1]])
compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')
sys.stdout.buffer.write(b'\0' + os.fsencode(sys.executable))
)";
  read_source(source);
  Command check = find_compiler("PYTHON", "python3", stop).command;
  check.insert(check.end(), {"-I", "-c", CHECK, fs::absolute(source)});
  const Finished checked = run_command(check, stop);
  if (!checked.succeeded()) throw InputError("compilation failed:\n" + checked.output);

  unsetenv("PYTHONUNBUFFERED");  // It would hide a missing flush.
  return {checked.output.substr(checked.output.rfind('\0') + 1), "-B", fs::absolute(source)};
}

}  // namespace

Command build_solution(const fs::path& file, const StopToken& stop) {
  const std::string extension = extension_of(file);
  if (is_c_or_cpp(file)) return {SearchableBuild(file, stop).real()};
  if (extension == ".py") return build_python(file, stop);
  if (is_pascal(file)) return {build_pascal(file, stop)};
  if (extension == ".java") return build_java(file, stop);

  if (access(file.c_str(), F_OK) != 0) {
    throw InputError(fmt::format("cannot read {}: {}", file.string(), std::strerror(errno)));
  }
  if (!fs::is_regular_file(file) || access(file.c_str(), X_OK) != 0) {
    throw InputError(fmt::format(
        "{} is not an executable or a .c, .cpp, .py, .pas or .java file; give the command that "
        "runs it after --",
        file.string()));
  }
  return {fs::absolute(file)};
}

}  // namespace kinghunt
