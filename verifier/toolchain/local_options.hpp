// What a compiler's command and the environment add to a C or C++ source on this machine, and
// would be missing at a judge: folders of headers, macros, and files included by a flag.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "verifier/toolchain/compiler.hpp"

namespace kinghunt {

struct LocalOptions {
  // Reads -I, -iquote, -isystem, -idirafter, -D, -U, -include and -imacros, and CPATH and its kin.
  // A folder that holds the standard library belongs to the compiler, and is left to it.
  explicit LocalOptions(Compiler compiler);

  std::vector<std::filesystem::path> folders;
  std::string directives;  // The macros and the included files, as source.
  Compiler standalone;     // The compiler without any of it.
};

}  // namespace kinghunt
