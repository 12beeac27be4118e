#include "verifier/players/strategy/source.hpp"

#include <fmt/format.h>

#include <optional>
#include <regex>

#include "reports/embedded.hpp"
#include "reports/input_error.hpp"
#include "verifier/players/strategy/builtin.hpp"
#include "verifier/system/files.hpp"
#include "verifier/toolchain/ascii.hpp"
#include "verifier/toolchain/source_file.hpp"

namespace kinghunt {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t MAX_BUNDLE = 4 << 20;
constexpr std::size_t MAX_DIRECTIVE = 1000;
constexpr std::string_view PUBLIC_HEADER = "kinghunt.hpp";

constexpr std::string_view PREAMBLE =
    R"(// King hunt: a strategy, with the rules and the adapter that it was verified with.
// Written by `kinghunt export`. To change it, edit the strategy and export again.
#undef NDEBUG
#undef ONLINE_JUDGE
)";

constexpr std::string_view PLAIN_MAIN = R"(
int main() { kinghunt::play_against_judge(play, stdout); }
)";

constexpr std::string_view DIVERTING_MAIN = R"(
// The strategy prints, so all standard output but the moves goes to standard error.
#include <unistd.h>
static int judge_descriptor;
__attribute__((constructor(101))) static void divert_standard_output() {
  judge_descriptor = dup(1);
  dup2(2, 1);
}

int main() { kinghunt::play_against_judge(play, fdopen(judge_descriptor, "w")); }
)";

// The first group of `pattern`, if the line is such a directive.
std::optional<std::string> directive(const std::string& line, const std::regex& pattern) {
  std::smatch match;
  const std::string head = line.substr(0, MAX_DIRECTIVE);
  if (head.find('#') == std::string::npos || !std::regex_search(head, match, pattern))
    return std::nullopt;
  return match[1];
}

std::optional<std::string> included_name(const std::string& line) {
  static const std::regex include(R"(^\s*#\s*include\s*["<]([^">]+)[">])");
  return directive(line, include);
}

bool is_pragma_once(const std::string& line) {
  static const std::regex pragma(R"(^\s*#\s*pragma\s+(once)\b)");
  return directive(line, pragma).has_value();
}

std::optional<std::string_view> our_header(const std::string& name) {
  for (const char* folder : {"", "strategy/", "verifier/players/strategy/embedded/"}) {
    if (const auto file = embedded_files().find(folder + name); file != embedded_files().end())
      return file->second;
  }
  return std::nullopt;
}

// The user's own file that a line of `from` includes.
std::optional<fs::path> local_include(const std::string& line, const fs::path& from) {
  const std::optional<std::string> name = included_name(line);
  std::error_code unreadable;
  if (!name || line.find('"' + *name) == std::string::npos ||
      !fs::is_regular_file(from.parent_path() / *name, unreadable)) {
    return std::nullopt;
  }
  return from.parent_path() / *name;
}

bool includes_public_header(const std::string& line) {
  return fs::path(included_name(line).value_or("")).filename() == PUBLIC_HEADER;
}

// Pastes files into one another as the preprocessor would, but leaves all else as it is.
struct Bundle {
  void add_ours(const std::string& name) {
    if (!once.insert(name).second) return;
    add(name, *our_header(name), true);
  }

  void add_users(const fs::path& path, const std::string& text) {
    const fs::path identity = fs::weakly_canonical(path);
    files.insert(identity);
    if (once.contains(identity) || !open.insert(identity).second) return;
    add(path, text, false);
    open.erase(identity);
  }

  void add(const fs::path& path, std::string_view text, bool ours) {
    int number = 0;
    const auto mark = [&] {
      numbered += fmt::format("#line {} {}\n", number + 1, string_literal(path.string()));
    };
    mark();
    for (const auto& [line, begins_in_code] : ascii_lines(text, path.string())) {
      ++number;
      if (begins_in_code && expand(line, path, ours)) {
        mark();
        continue;
      }
      numbered += line + '\n';
      if (!ours || !line.empty() || !plain.ends_with("\n\n")) plain += line + '\n';
      if (numbered.size() > MAX_BUNDLE)
        throw InputError("the strategy and its includes are over 4 MiB");
    }
  }

  // Whether the line was a directive that is now dealt with.
  bool expand(const std::string& line, const fs::path& path, bool ours) {
    const std::string name = included_name(line).value_or("");
    if (is_pragma_once(line)) {
      if (!ours) once.insert(fs::weakly_canonical(path));
    } else if (ours && our_header(name)) {
      add_ours(name);
    } else if (const auto local = local_include(line, path);
               !ours && local && !includes_public_header(line)) {
      add_users(*local, read_file(*local, MAX_BUNDLE));
    } else {
      return includes_public_header(line);  // It is there already, ahead of the strategy.
    }
    return true;
  }

  std::string plain;
  std::string numbered;
  std::set<fs::path> files;
  std::set<fs::path> once;
  std::set<fs::path> open;
};

bool reaches_public_header(const fs::path& path, std::string_view text, std::set<fs::path>& seen) {
  if (!seen.insert(fs::weakly_canonical(path)).second) return false;
  std::istringstream lines{std::string(text.starts_with("\xEF\xBB\xBF") ? text.substr(3) : text)};
  for (std::string line; std::getline(lines, line);) {
    const std::optional<fs::path> local = local_include(line, path);
    if (includes_public_header(line) ||
        (local && reaches_public_header(*local, read_file(*local), seen)))
      return true;
  }
  return false;
}

}  // namespace

bool is_strategy_file(const fs::path& path) {
  std::set<fs::path> seen;
  return reaches_public_header(path, read_source(path), seen);
}

StrategySource::StrategySource(const std::string& name) {
  const bool builtin = find_builtin(name) != nullptr;
  if (!builtin && !is_strategy_file(name)) {
    throw InputError(
        fmt::format("{} is not a strategy: it does not include \"{}\"", name, PUBLIC_HEADER));
  }
  const std::string text =
      builtin ? std::string(embedded_file("strategy/builtin/" + name + ".cpp")) : read_source(name);
  sha256_ = kinghunt::sha256(text);
  Bundle bundle;
  bundle.add_users(name, text);
  files_ = std::move(bundle.files);
  plain_ = std::move(bundle.plain);
  numbered_ = std::move(bundle.numbered);
}

std::string StrategySource::for_compiler(std::string_view our_header, std::string_view tail) const {
  Bundle ours;
  ours.add_ours(std::string(our_header));
  return fmt::format(
      "{}{}{}\n#line 1 \"(kinghunt: a strategy defines play() and no main())\"\n{}\n", PREAMBLE,
      ours.numbered, numbered_, tail);
}

std::string StrategySource::submission(bool prints) const {
  Bundle ours;
  ours.add_ours("game_loop.hpp");
  return fmt::format(
      "{}\n{}\n// ---- The strategy ----\n\n{}\n// ---- End of the strategy ----\n{}", PREAMBLE,
      ours.plain, plain_, prints ? DIVERTING_MAIN : PLAIN_MAIN);
}

}  // namespace kinghunt
