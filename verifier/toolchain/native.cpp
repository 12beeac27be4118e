#include "verifier/toolchain/native.hpp"

#include <fmt/format.h>

#include "reports/input_error.hpp"
#include "verifier/system/files.hpp"
#include "verifier/toolchain/source_file.hpp"

namespace kinghunt {

namespace fs = std::filesystem;

Compiler judge_compiler(const fs::path& source, const StopToken& stop) {
  const bool is_c = source.extension() == ".c";  // By custom ".C" is C++.
  return (is_c ? find_compiler("CC", "cc", stop) : find_compiler("CXX", "c++", stop))
      .with({"-O2", "-DONLINE_JUDGE", "-x", is_c ? "c" : "c++"});
}

std::string source_identity(const Compiler& compiler, const fs::path& source) {
  constexpr std::size_t MAX_EXPANDED_BYTES = 256 << 20;
  const std::string text = read_source(source);
  Command preprocess = compiler.command;
  preprocess.insert(preprocess.end(), {"-E", "-w", fs::absolute(source)});
  // If this fails then so does the build, with the better message.
  const std::string expanded =
      run_command(preprocess, compiler.stop, {}, std::chrono::minutes(10), MAX_EXPANDED_BYTES)
          .output;
  if (expanded.size() == MAX_EXPANDED_BYTES) {
    throw InputError(fmt::format("cannot use {}: with its includes it is over {} MiB",
                                 source.string(), MAX_EXPANDED_BYTES >> 20));
  }
  return fmt::format("{}\n{}\n{}", compiler.identity, sha256(text), sha256(expanded));
}

}  // namespace kinghunt
