#include "verifier/toolchain/local_options.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <sstream>
#include <utility>

#include "verifier/system/machine.hpp"

namespace kinghunt {
namespace {

namespace fs = std::filesystem;

constexpr auto LOCAL_FLAGS = std::to_array<std::string_view>(
    {"-I", "-iquote", "-isystem", "-idirafter", "-D", "-U", "-include", "-imacros"});

bool holds_standard_library(const fs::path& folder) {
  std::error_code unreadable;
  return std::ranges::any_of(
      std::array{"stdio.h", "cstdio", "bits/c++config.h"},
      [&](const char* header) { return fs::exists(folder / header, unreadable); });
}

// Empty for a flag that names a folder.
std::string directive_for(std::string_view flag, const std::string& value) {
  const std::string name = value.substr(0, value.find('='));
  if (flag == "-D")
    return fmt::format("#define {} {}\n", name,
                       name == value ? "1" : value.substr(name.size() + 1));
  if (flag == "-U") return fmt::format("#undef {}\n", name);
  if (flag == "-include" || flag == "-imacros")
    return fmt::format("#include \"{}\"\n",
                       (fs::exists(value) ? fs::absolute(value) : fs::path(value)).string());
  return "";
}

}  // namespace

LocalOptions::LocalOptions(Compiler compiler) : standalone(std::move(compiler)) {
  const Command words = std::exchange(standalone.command, {});
  for (auto word = words.begin(); word != words.end(); ++word) {
    const auto* flag = std::ranges::find_if(
        LOCAL_FLAGS, [&](std::string_view known) { return word->starts_with(known); });
    // Macros such as _GLIBCXX_DEBUG set up the library, and must come before its headers.
    if (flag == LOCAL_FLAGS.end() || word->starts_with("-D_") || word->starts_with("-U_")) {
      standalone.command.push_back(*word);
      continue;
    }
    const std::string value =
        *word == *flag && word + 1 != words.end() ? *++word : word->substr(flag->size());
    if (const std::string directive = directive_for(*flag, value); !directive.empty()) {
      directives += directive;
    } else if (holds_standard_library(value)) {
      standalone.command.push_back(fmt::format("{}{}", *flag, fs::absolute(value).string()));
    } else {
      folders.emplace_back(value);
    }
  }

  for (const char* variable : {"CPATH", "CPLUS_INCLUDE_PATH", "C_INCLUDE_PATH"}) {
    std::vector<std::string> kept;
    std::istringstream entries(environment(variable));
    for (std::string entry; std::getline(entries, entry, ':');) {
      if (holds_standard_library(entry)) {
        kept.push_back(entry);
      } else {
        folders.emplace_back(entry);  // An empty one is the current folder.
      }
    }
    standalone.variables[variable] = fmt::to_string(fmt::join(kept, ":"));
  }
}

}  // namespace kinghunt
