#include "verifier/players/strategy/compiled.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <sstream>

#include "reports/input_error.hpp"
#include "verifier/players/strategy/purity.hpp"
#include "verifier/players/strategy/wrappers.hpp"
#include "verifier/toolchain/cache.hpp"
#include "verifier/toolchain/pattern.hpp"

namespace kinghunt {
namespace {

namespace fs = std::filesystem;

// The checks that cost little stay on for the whole proof; wrappers.cpp has their handlers. Probing
// the stack keeps an overflow from reaching the verifier's memory.
const Command COMPILE_FLAGS = {
    "-O3",
    "-fPIC",
    "-fvisibility=hidden",
    "-fno-lto",
    "-fno-strict-aliasing",
    "-ffp-contract=off",
    "-fstack-clash-protection",
    "-fsanitize=bounds,return,unreachable,shift,signed-integer-overflow,float-cast-overflow",
    "-fno-sanitize-recover=bounds",
    "-D_GLIBCXX_ASSERTIONS",
    "-U_FORTIFY_SOURCE",
    "-Wuninitialized",
    "-Werror=date-time",
    "-fdiagnostics-color=never"};

bool is_gcc(const Compiler& compiler) {
  return compiler.identity.contains("Free Software Foundation");
}

// Flags that decide what a variable holds before it is set.
Command fill_flags(const Compiler& compiler, const BuildVariant& variant) {
  Command flags;
  // These passes would give it the value that it has on another path, and then warn of nothing.
  if (is_gcc(compiler))
    flags = {"-fno-tree-ccp", "-fno-tree-fre", "-fno-tree-pre", "-fno-code-hoisting"};
  if (!compiler.accepts(POISON_FLAG)) return flags;
  flags.emplace_back(variant.zeroes_unset ? "-ftrivial-auto-var-init=zero" : POISON_FLAG);
  if (!compiler.accepts(flags.back())) {  // Clang before 16.
    flags.emplace_back("-enable-trivial-auto-var-init-zero-knowing-it-will-be-removed-from-clang");
  }
  return flags;
}

// The first warning that a variable may be read before it is set, without the flag that it names.
std::string unset_variable_in(const std::string& warnings) {
  std::istringstream lines(warnings);
  for (std::string line; std::getline(lines, line);) {
    if (line.ends_with("uninitialized]")) return line.substr(0, line.rfind(" ["));
  }
  return "";
}

// Leaves the library, the warning of an unset variable, and the objection to a proof.
void build(const StrategySource& source, const Compiler& compiler, const std::string& text,
           const fs::path& folder) {
  const ScratchFolder scratch;
  const fs::path file = scratch.path() / "strategy.cpp";
  const fs::path assembly = scratch.path() / "strategy.s";
  const fs::path exports = scratch.path() / "exports";
  replace_file(file, text);
  const Finished compiled = compiler.try_run({"-S", file, "-o", assembly});
  if (!compiled.succeeded()) throw InputError("compilation failed:\n" + compiled.output);
  replace_file(exports,
               fmt::format("{{ global: {}; local: *; }};", CompiledStrategy::MODULE_SYMBOL));
  source.compiler()
      .with(track_libraries(folder))
      .run({"-shared", assembly, "-o", folder / "strategy.so", "-Wl,-z,now,--build-id=none",
            "-Xlinker", "--version-script=" + exports.string(),
            fmt::format("-Wl,--wrap={}", fmt::join(wrapped_names(), ",--wrap="))});

  const std::string unset = unset_variable_in(compiled.output);
  std::string objection = find_outside_influence(source.bundle(), read_file(assembly, SIZE_MAX),
                                                 ElfFile(folder / "strategy.so"));
  // A submission asks for the proof's pattern by a pragma, which only GCC heeds.
  if (objection.empty() && !unset.empty() && !(is_gcc(compiler) && compiler.accepts(POISON_FLAG))) {
    objection = fmt::format(
        "the strategy may read a variable that it has not set, so give it a value ({})", unset);
  }
  replace_file(folder / "unset", unset);
  replace_file(folder / "objection", objection);
}

fs::path build_or_find(const StrategySource& source, const BuildVariant& variant) {
  const std::string text = source.for_compiler(
      variant.lists_rules ? "rule_list.hpp" : "", "glue.hpp",
      fmt::format(
          "extern \"C\" __attribute__((visibility(\"default\"))) const kinghunt::Module {} =\n"
          "    KINGHUNT_MODULE(play);\nint main() {{}}",
          CompiledStrategy::MODULE_SYMBOL));
  const Compiler compiler = source.compiler()
                                .with({variant.standard->flag})
                                .with(COMPILE_FLAGS)
                                .with(fill_flags(source.compiler(), variant));
  return cached_build(text + compiler.fingerprint_of_text(text),
                      [&](const fs::path& folder) { build(source, compiler, text, folder); });
}

}  // namespace

CompiledStrategy::CompiledStrategy(const StrategySource& source, const BuildVariant& variant)
    : folder_(build_or_find(source, variant)), library_(folder_ / "strategy.so") {
  if (!std::ranges::contains(library_.symbols, MODULE_SYMBOL, &ElfFile::Symbol::name)) {
    throw InputError("cannot read the strategy's symbols; CXX must not strip them");
  }
}

std::string CompiledStrategy::code_hash() const { return library_.code_hash(); }

std::string CompiledStrategy::objection() const { return read_file(folder_ / "objection"); }

bool CompiledStrategy::imports(const char* pattern) const {
  const Pattern names(pattern);
  return std::ranges::any_of(library_.symbols, [&](const ElfFile::Symbol& symbol) {
    return symbol.imported && names.matches_whole(symbol.name);
  });
}

SubmissionNeeds CompiledStrategy::needs() const {
  const auto is_own_new = [](const ElfFile::Symbol& symbol) {
    return symbol.name == "_Znwm" && !symbol.imported;
  };
  return {imports("stdout|__wrap_(v?printf|puts|putchar|_ZSt4cout)"),
          std::ranges::any_of(library_.symbols, is_own_new), read_file(folder_ / "unset")};
}

bool CompiledStrategy::uses_streams() const { return imports("__wrap__ZSt4c(out|err|log)"); }

std::string CompiledStrategy::describe_data(std::uintptr_t offset) const {
  for (const ElfFile::Symbol& symbol : library_.symbols) {
    if (!symbol.imported && offset - symbol.address < symbol.size)
      return fmt::format("the variable `{}`", readable_symbol(symbol.name));
  }
  return "a global or static variable";
}

}  // namespace kinghunt
