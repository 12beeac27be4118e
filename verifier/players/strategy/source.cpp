#include "verifier/players/strategy/source.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "reports/embedded.hpp"
#include "reports/input_error.hpp"
#include "verifier/players/strategy/builtin.hpp"
#include "verifier/players/strategy/standards.hpp"
#include "verifier/system/files.hpp"
#include "verifier/toolchain/conditionals.hpp"
#include "verifier/toolchain/lexer.hpp"
#include "verifier/toolchain/source_file.hpp"

namespace kinghunt {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view PUBLIC_HEADER = "kinghunt.hpp";
constexpr std::string_view GAME_LOOP = "game_loop.hpp";
constexpr std::string_view NO_JUDGE_MACROS = "#undef NDEBUG\n#undef ONLINE_JUDGE\n";

// Pastes our embedded headers into one another, each once.
class OurHeaders {
 public:
  Bundle take(std::string_view name) {
    Bundle bundle;
    if (!name.empty()) paste(std::string(name), bundle);
    return bundle;
  }

 private:
  bool paste(const std::string& name, Bundle& bundle) {
    for (const char* folder : {"", "strategy/", "verifier/players/strategy/embedded/"}) {
      const auto file = embedded_files().find(folder + name);
      if (file == embedded_files().end()) continue;
      if (!pasted_.insert(file->first).second) return true;
      for (SourceLine& line : ascii_lines(file->second, name)) {
        const std::optional<Include> include = find_include(line, {});
        const bool repeats_blank =
            line.text.empty() && (bundle.lines.empty() || bundle.lines.back().text.empty());
        if (line.text == "#pragma once" || repeats_blank ||
            (include && paste(include->name, bundle)))
          continue;
        bundle.lines.push_back(std::move(line));
      }
      return true;
    }
    return false;
  }

  std::set<std::string_view> pasted_;
};

// Our headers are there already, ahead of the strategy. The user's own "rules.hpp" is not ours.
bool is_our_header(const Include& include) {
  const std::string name = fs::path(include.name).filename();
  const auto ours = embedded_files().find("strategy/" + name);
  if (ours == embedded_files().end()) return false;
  return name == PUBLIC_HEADER || !include.file ||
         fs::exists(include.file->parent_path() / GAME_LOOP);
}

// Programs come this way too, and need not be ASCII, so only the directives are looked at.
bool reaches_public_header(const fs::path& path, std::string_view text,
                           const std::vector<fs::path>& folders, std::set<fs::path>& seen) {
  if (!seen.insert(fs::weakly_canonical(path)).second) return false;
  std::vector<SourceLine> lines = {{path}};
  for (const Token& token : tokenize(text, Language::C_FAMILY)) {
    if (token.is_code()) lines.back().code.emplace_back(token.text);
    if (token.kind == Token::LINE_BREAK) lines.push_back({path});
  }
  return std::ranges::any_of(lines, [&](const SourceLine& line) {
    const std::optional<Include> include = find_include(line, folders);
    return include &&
           (fs::path(include->name).filename() == PUBLIC_HEADER ||
            (include->file &&
             reaches_public_header(*include->file, read_file(*include->file), folders, seen)));
  });
}

void refuse_computed_includes(const Bundle& bundle) {
  for (const SourceLine& line : bundle.lines) {
    if (line.directive() != "include" || find_include(line, {})) continue;
    throw InputError(fmt::format(
        "{}:{}: a submission must stand alone, so #include needs a name and not a macro", line.file,
        line.number));
  }
}

}  // namespace

bool is_strategy_file(const fs::path& path) {
  std::set<fs::path> seen;
  return reaches_public_header(path, read_source(path),
                               LocalOptions({compiler_command("CXX", "c++")}).folders, seen);
}

std::string strategy_text(const std::string& name) {
  return find_builtin(name) != nullptr
             ? std::string(embedded_file("strategy/builtin/" + name + ".cpp"))
             : read_source(name);
}

std::string shared_headers() {
  return fmt::format("{}\n{}", NO_JUDGE_MACROS, OurHeaders().take(GAME_LOOP).text());
}

StrategySource::StrategySource(const std::string& name, const StopToken& stop) {
  if (find_builtin(name) != nullptr) {
    bundle_.lines = ascii_lines(strategy_text(name), name);
    std::erase_if(bundle_.lines, [](const SourceLine& line) {
      return find_include(line, {}).value_or(Include{}).name == PUBLIC_HEADER;
    });
    return;
  }
  if (!is_strategy_file(name)) {
    throw InputError(
        fmt::format("{} is not a strategy: it does not include \"{}\"", name, PUBLIC_HEADER));
  }
  const LocalOptions options(find_compiler("CXX", "c++", stop));
  compiler_ = options.standalone;
  bundle_ = bundle_source(name, strategy_text(name), options, is_our_header);

  std::vector<Compiler> judges;
  for (const Standard* standard : {MAIN_STANDARD, &STANDARDS[0], &STANDARDS[1]})
    judges.push_back(compiler_.with({standard->flag, "-O2"}));
  settle_conditionals(bundle_, shared_headers(), judges);
  refuse_computed_includes(bundle_);
}

std::string StrategySource::epilogue() const {
  std::set<std::string> macros;
  for (const SourceLine& line : bundle_.lines) {
    if (line.directive() == "define" && line.code.size() > 2) macros.insert(line.code[2]);
  }
  macros.erase("play");
  std::string text = bundle_.mentions("pack") ? "#pragma pack()\n" : "";
  for (const std::string& macro : macros) text += fmt::format("#undef {}\n", macro);
  return text;
}

std::string StrategySource::for_compiler(const std::string& before, const std::string& after,
                                         std::string_view tail) const {
  OurHeaders ours;
  std::string text = std::string(NO_JUDGE_MACROS) + ours.take(GAME_LOOP).numbered_text();
  text += ours.take(before).numbered_text() + bundle_.numbered_text() + '\n' + epilogue();
  return fmt::format("{}{}#line 1 \"(kinghunt: a strategy defines play() and no main())\"\n{}\n",
                     text, ours.take(after).numbered_text(), tail);
}

}  // namespace kinghunt
