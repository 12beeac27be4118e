#include "verifier/toolchain/conditionals.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <map>

#include "reports/input_error.hpp"
#include "verifier/toolchain/cache.hpp"

namespace kinghunt {
namespace {

constexpr std::string_view BRANCH_MARK = "#define KINGHUNT_BRANCH_";

using CompilerSet = unsigned;  // One bit for each.

bool opens_group(const SourceLine& line) { return line.directive().starts_with("if"); }
bool opens_branch(const SourceLine& line) {
  return opens_group(line) || line.directive().starts_with("el");
}

struct Branches {
  CompilerSet all = 0;
  std::map<std::size_t, CompilerSet> taken_by;  // By the index of the line that opens a branch.
};

// Defines a macro in each branch, and asks each compiler which macros it ends up with.
Branches find_branches(const Bundle& bundle, std::string_view prelude,
                       const std::vector<Compiler>& compilers) {
  Bundle marked;
  for (std::size_t i = 0; const SourceLine& line : bundle.lines) {
    marked.lines.push_back(line);
    if (opens_branch(line))
      marked.lines.push_back({line.file, line.number, fmt::format("{}{}", BRANCH_MARK, i)});
    ++i;
  }
  const ScratchFolder scratch;
  const std::filesystem::path source = scratch.path() / "source.cpp";
  const std::filesystem::path macros = scratch.path() / "macros";
  replace_file(source, std::string(prelude) + marked.numbered_text());

  Branches branches;
  for (std::size_t i = 0; i < compilers.size(); ++i) {
    const Finished finished = compilers[i].try_run({"-E", "-dM", "-w", source, "-o", macros});
    if (!finished.succeeded() && i == 0)
      throw InputError("compilation failed:\n" + finished.output);
    if (!finished.succeeded()) continue;
    branches.all |= 1U << i;
    std::ifstream definitions(macros);
    for (std::string line; std::getline(definitions, line);) {
      if (line.starts_with(BRANCH_MARK))
        branches.taken_by[std::stoul(line.substr(BRANCH_MARK.size()))] |= 1U << i;
    }
  }
  return branches;
}

}  // namespace

void settle_conditionals(Bundle& bundle, std::string_view prelude,
                         const std::vector<Compiler>& compilers) {
  std::vector<SourceLine>& lines = bundle.lines;
  if (std::ranges::none_of(lines, opens_group)) return;
  Branches branches = find_branches(bundle, prelude, compilers);

  struct Group {
    CompilerSet reached_by;
    CompilerSet taken_by = 0;  // The branch that is open now.
    bool disputed = false;
    std::vector<std::size_t> directives;
  };
  std::vector<Group> open = {{branches.all, branches.all}};
  std::vector<bool> kept(lines.size());
  for (std::size_t i = 0; i < lines.size(); ++i) {
    if (opens_group(lines[i])) open.push_back({open.back().taken_by});
    Group& group = open.back();
    if (opens_branch(lines[i])) {
      group.taken_by = branches.taken_by[i];
      group.disputed =
          group.disputed || (group.taken_by != 0 && group.taken_by != group.reached_by);
      group.directives.push_back(i);
    } else if (lines[i].directive() == "endif" && open.size() > 1) {
      for (const std::size_t directive : group.directives) kept[directive] = group.disputed;
      kept[i] = group.disputed;
      open.pop_back();
    } else {
      kept[i] = group.taken_by != 0;
    }
  }

  std::vector<SourceLine> settled;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    if (kept[i]) settled.push_back(std::move(lines[i]));
  }
  lines = std::move(settled);
}

}  // namespace kinghunt
