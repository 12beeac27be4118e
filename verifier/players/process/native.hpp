// How a judge compiles C and C++. Every build of a solution starts from here, so that they all
// see the same program.
#pragma once

#include <filesystem>
#include <string>

#include "verifier/system/build.hpp"

namespace kinghunt {

// By the extension, in any letter case.
bool is_c_or_cpp(const std::filesystem::path& file);

// CC or CXX with the judge's flags. They end in "-x LANGUAGE", so "-x none" must come before any
// object file.
Compiler judge_compiler(const std::filesystem::path& source);

struct NativeBuild {
  Command command;
  Compiler compiler;  // The judge's, unless the source needs C++20 and that does not offer it.
};

// Throws InputError with the compiler's messages.
NativeBuild build_native(const std::filesystem::path& source);

// For cached_build: the compiler and the source with everything that it includes.
std::string source_identity(const Compiler& compiler, const std::filesystem::path& source);

// With the dot, in lower case.
std::string extension_of(const std::filesystem::path& file);

}  // namespace kinghunt
