// How a judge compiles C and C++. Every build of a solution starts from here, so that they all
// see the same program.
#pragma once

#include <filesystem>
#include <string>

#include "verifier/toolchain/compiler.hpp"

namespace kinghunt {

// CC or CXX with the judge's flags. They end in "-x LANGUAGE", so "-x none" must come before any
// object file.
Compiler judge_compiler(const std::filesystem::path& source, const StopToken& stop);

// The compiler and the source with everything that it includes. Unlike Compiler::fingerprint, it
// is the same on any machine that has both.
std::string source_identity(const Compiler& compiler, const std::filesystem::path& source);

}  // namespace kinghunt
