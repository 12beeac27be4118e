#pragma once

#include <boost/algorithm/string/replace.hpp>

#include "reports/input_error.hpp"
#include "verifier/system/files.hpp"
#include "verifier/toolchain/compiler.hpp"

namespace kinghunt {

// For a compiler that is particular about file names: compiles `text` as `copy`, and has the
// errors name the user's own file.
inline void compile_renamed_copy(const Compiler& compiler, Command flags,
                                 const std::filesystem::path& copy, std::string_view text,
                                 const std::filesystem::path& original) {
  replace_file(copy, text);
  flags.push_back(copy.filename());
  try {
    compiler.run(flags, copy.parent_path());
  } catch (const InputError& error) {
    throw InputError(boost::replace_all_copy(std::string(error.what()), "\n" + flags.back(),
                                             "\n" + original.string()));
  }
}

}  // namespace kinghunt
