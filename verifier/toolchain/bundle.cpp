#include "verifier/toolchain/bundle.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "reports/input_error.hpp"
#include "verifier/system/files.hpp"

namespace kinghunt {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t MAX_BUNDLE = 4 << 20;

bool is_pragma_once(const SourceLine& line) {
  return line.code == std::vector<std::string>{"#", "pragma", "once"};
}

class Bundler {
 public:
  Bundler(const LocalOptions& options, const std::function<bool(const Include&)>& is_provided)
      : options_(options), is_provided_(is_provided) {}

  void add_file(const fs::path& path, std::string_view text) {
    const fs::path identity = fs::weakly_canonical(path);
    bundle.files.insert(identity);
    if (surely_included_.contains(identity) || !open_.insert(identity).second) return;
    std::vector<SourceLine> lines = ascii_lines(text, path);
    const bool once = std::erase_if(lines, is_pragma_once) != 0;
    // Under an #if, only the compiler knows whether this is the first time, so it gets a guard.
    const bool guarded = once && (open_conditionals_ > 0 || guards_.contains(identity));
    if (once && open_conditionals_ == 0) surely_included_.insert(identity);
    if (guarded) {
      const std::size_t guard = guards_.try_emplace(identity, guards_.size()).first->second;
      add_text(fmt::format("#ifndef KINGHUNT_ONCE_{0}\n#define KINGHUNT_ONCE_{0}", guard), path);
    }
    for (SourceLine& line : lines) add_line(std::move(line));
    if (guarded) add_text("#endif", path);
    open_.erase(identity);
  }

  void add_text(std::string_view text, const std::string& file) {
    for (SourceLine& line : ascii_lines(text, file)) add_line(std::move(line));
  }

  Bundle bundle;

 private:
  void add_line(SourceLine line) {
    bytes_ += line.text.size() + 1;
    if (bytes_ > MAX_BUNDLE) throw InputError("the source and its includes are over 4 MiB");
    if (const std::optional<Include> include = find_include(line, options_.folders)) {
      if (is_provided_ && is_provided_(*include)) return;
      if (include->file) return add_file(*include->file, read_file(*include->file, MAX_BUNDLE));
    }
    if (line.directive().starts_with("if")) ++open_conditionals_;
    if (line.directive() == "endif") --open_conditionals_;
    bundle.lines.push_back(std::move(line));
  }

  const LocalOptions& options_;
  const std::function<bool(const Include&)>& is_provided_;
  std::set<fs::path> open_;
  std::set<fs::path> surely_included_;  // Of the files with #pragma once.
  std::map<fs::path, std::size_t> guards_;
  int open_conditionals_ = 0;
  std::size_t bytes_ = 0;
};

}  // namespace

std::string Bundle::text() const {
  std::string text;
  for (const SourceLine& line : lines) text += line.text + '\n';
  return text;
}

std::string Bundle::numbered_text() const {
  std::string text;
  const SourceLine* last = nullptr;
  for (const SourceLine& line : lines) {
    // A branch that is skipped takes its #line directives with it, so each branch gets one.
    const bool follows = last != nullptr && last->file == line.file && last->directive().empty() &&
                         last->number + std::ranges::count(last->text, '\n') + 1 == line.number;
    if (!follows) text += fmt::format("#line {} {}\n", line.number, string_literal(line.file));
    text += line.text + '\n';
    last = &line;
  }
  return text;
}

bool Bundle::mentions(std::string_view token) const {
  return std::ranges::any_of(
      lines, [&](const SourceLine& line) { return std::ranges::contains(line.code, token); });
}

std::optional<Include> find_include(const SourceLine& line, const std::vector<fs::path>& folders) {
  if (line.directive() != "include" || line.code.size() < 3) return std::nullopt;
  const std::string& first = line.code[2];
  const bool quoted = first.starts_with('"');
  if (!quoted && first != "<") return std::nullopt;
  Include include;
  if (quoted) include.name = first.substr(1, first.size() - 2);
  for (std::size_t i = 3; !quoted && i < line.code.size() && line.code[i] != ">"; ++i)
    include.name += line.code[i];

  std::vector<fs::path> candidates;
  if (quoted || include.name.starts_with('/'))
    candidates.push_back(fs::path(line.file).parent_path() / include.name);
  for (const fs::path& folder : folders) candidates.push_back(folder / include.name);
  std::error_code unreadable;
  const auto found = std::ranges::find_if(
      candidates, [&](const fs::path& file) { return fs::is_regular_file(file, unreadable); });
  if (found != candidates.end()) include.file = *found;
  return include;
}

Bundle bundle_source(const fs::path& path, std::string_view text, const LocalOptions& options,
                     const std::function<bool(const Include&)>& is_provided) {
  Bundler bundler(options, is_provided);
  bundler.add_text(options.directives, "(the compiler's flags)");
  bundler.add_file(path, text);
  return std::move(bundler.bundle);
}

}  // namespace kinghunt
