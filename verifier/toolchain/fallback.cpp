#include "verifier/toolchain/fallback.hpp"

#include <algorithm>
#include <future>
#include <ranges>
#include <vector>

#include "verifier/system/files.hpp"
#include "verifier/toolchain/cache.hpp"

namespace kinghunt {
namespace {

namespace fs = std::filesystem;

// The identity gets the description, as a flag may hold a path of this machine.
Fallback extended(Fallback way, const std::string& flag, const std::string& description) {
  Command& command = way.compiler.command;
  command.insert(command.end() - 2, flag);  // Before "-x LANGUAGE".
  way.compiler.identity += " " + description;
  way.description += (way.description.empty() ? "" : " and ") + description;
  return way;
}

// GCC 16 took <cassert> out of <bits/stdc++.h>. Putting it back there, and not at the top of the
// file, keeps the effect of the file's own NDEBUG.
Fallback with_assert(const Fallback& way) {
  const fs::path headers = cached_build("assert", [](const fs::path& folder) {
    fs::create_directory(folder / "bits");
    replace_file(folder / "bits/stdc++.h", "#include <cassert>\n#include_next <bits/stdc++.h>\n");
  });
  return extended(way, "-isystem" + headers.string(),
                  "with the <cassert> that <bits/stdc++.h> included before GCC 16");
}

std::vector<Fallback> candidates(const Compiler& compiler, std::string_view messages) {
  const bool is_cpp = compiler.command.back() == "c++";
  std::vector<Fallback> ways = {{compiler}};
  const auto names_standard = [](const std::string& word) { return word.starts_with("-std="); };
  if (std::ranges::none_of(compiler.command, names_standard)) {
    if (is_cpp) {
      ways.push_back(extended({compiler}, "-std=gnu++17", "as C++17"));
      ways.push_back(extended({compiler}, "-std=gnu++2b", "as C++23"));
    } else {
      ways.push_back(extended({compiler}, "-std=gnu17", "as C17"));
    }
  }
  if (is_cpp && messages.contains("assert"))
    return {std::from_range, std::views::transform(ways, with_assert)};
  ways.erase(ways.begin());
  return ways;
}

}  // namespace

std::optional<Fallback> find_fallback(const Compiler& compiler, const fs::path& source,
                                      std::string_view messages) {
  const std::vector<Fallback> ways = candidates(compiler, messages);
  // All at once, because a typing mistake is reported only after each has failed.
  std::vector<std::future<bool>> takes;
  takes.reserve(ways.size());
  for (const Fallback& way : ways) {
    takes.push_back(std::async(std::launch::async, [&] {
      return way.compiler.try_run({"-fsyntax-only", "-Wfatal-errors", "-w", source}).succeeded();
    }));
  }
  for (const auto& [way, taken] : std::views::zip(ways, takes)) {
    if (taken.get()) return way;
  }
  return std::nullopt;
}

}  // namespace kinghunt
