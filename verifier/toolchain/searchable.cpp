#include "verifier/toolchain/searchable.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <sstream>

#include "reports/embedded.hpp"
#include "reports/input_error.hpp"
#include "verifier/system/files.hpp"
#include "verifier/toolchain/cache.hpp"
#include "verifier/toolchain/fallback.hpp"
#include "verifier/toolchain/lexer.hpp"
#include "verifier/toolchain/native.hpp"
#include "verifier/toolchain/pascal.hpp"
#include "verifier/toolchain/source_file.hpp"

namespace kinghunt {
namespace {

namespace fs = std::filesystem;

// With a red zone, a leaf function's variables would have no frame to be marked unset with.
const Command OBJECT_FLAGS = {"-c",      "-g", "-gno-split-dwarf", "-fno-lto", "-mno-red-zone",
                              "-pthread"};
// They make a branch of each overflow and each bad index, so that a game which has one is kept.
const Command TRAPS = {"-fsanitize=signed-integer-overflow,bounds,shift",
                       "-fsanitize-undefined-trap-on-error", "-D_GLIBCXX_ASSERTIONS"};
const Command PASCAL_DEBUG_FLAGS = {"-gw2", "-Xs-"};

std::string runtime_file(std::string_view name) {
  return std::string(embedded_file(fmt::format("verifier/players/program/x86/embedded/{}", name)));
}

// The folder with the objects that are linked into a program.
fs::path runtime_folder(const StopToken& stop) {
  // Without the user's flags, which might make it slower or use instructions that are not modelled.
  const Compiler c = find_compiler("CC", "cc", stop);
  const Compiler plain{{c.command.front()}, c.identity, c.stop};
  return cached_build("runtime\n" + plain.identity, [&](const fs::path& folder) {
    for (const char* name : {"allocator.h", "allocator.c", "strings.c"})
      replace_file(folder / name, runtime_file(name));
    replace_file(folder / "fork_server.c",
                 embedded_file("verifier/players/process/embedded/fork_server.c"));
    plain.run({"-c", "-w", "-O2", "-fno-builtin", "-fno-tree-vectorize", "allocator.c", "strings.c",
               "fork_server.c"},
              folder);
  });
}

// What to link in: the allocator, the string functions, and the options that send calls to them.
Command runtime_arguments(const Compiler& compiler) {
  const fs::path built = runtime_folder(compiler.stop);
  constexpr std::string_view PREFIX = "__wrap_";
  const std::string strings = runtime_file("strings.c");
  std::set<std::string> options;
  for (const Token& token : tokenize(strings, Language::C_FAMILY)) {
    if (token.kind == Token::WORD && token.text.starts_with(PREFIX))
      options.insert(fmt::format("-Wl,--wrap={}", token.text.substr(PREFIX.size())));
  }
  Command arguments = {built / "allocator.o", built / "strings.o"};
  arguments.append_range(options);
  return arguments;
}

void link_object(const Compiler& compiler, const fs::path& object, const Command& more,
                 const fs::path& folder) {
  compiler.with(track_libraries(folder))
      .with({"-w", "-x", "none", object})
      .with(more)
      .run({"-o", folder / "solution", "-lm", "-pthread"});
}

Compiler without_flags(Compiler compiler, std::initializer_list<std::string_view> flags) {
  std::erase_if(compiler.command,
                [&](const std::string& word) { return std::ranges::contains(flags, word); });
  return compiler;
}

void link_searchable(const Compiler& compiler, const fs::path& object, const fs::path& folder) {
  link_object(without_flags(compiler, {"-s", "-pie", "-static-pie"}).with({"-static"}), object,
              runtime_arguments(compiler), folder);
}

std::string first_doubt(const std::string& warnings) {
  std::istringstream lines(warnings);
  for (std::string line; std::getline(lines, line);) {
    if (line.ends_with("uninitialized]") || line.ends_with("[-Wreturn-type]"))
      return line.substr(line.rfind('/', line.find(": warning")) + 1);
  }
  return "";
}

fs::path build_or_give_up(const char* how, const std::function<fs::path()>& build) try {
  return build();
} catch (const InputError& error) {
  constexpr std::size_t QUOTED_BYTES = 300;
  throw Unprovable(fmt::format("the program cannot be built {} ({:?})", how,
                               std::string_view(error.what()).substr(0, QUOTED_BYTES)));
}

// Without optimisation, a call of a C function that is only `inline` would find no body.
Command inline_bodies(const Compiler& compiler) {
  return std::ranges::contains(compiler.command, "c") ? Command{"-fgnu89-inline"} : Command{};
}

Compiler stopped_by(Compiler compiler, const StopToken& stop) {
  compiler.stop = stop;
  return compiler;
}

}  // namespace

SearchableBuild::SearchableBuild(fs::path source, const StopToken& stop,
                                 std::optional<Compiler> compiler)
    : source_(std::move(source)) {
  if (kinghunt::is_pascal(source_)) {
    real_ = build_pascal(source_, stop, PASCAL_DEBUG_FLAGS);
    return;
  }
  const std::string text = read_source(source_);
  const fs::path file = fs::absolute(source_);
  if (!compiler) compiler = judge_compiler(file, stop);
  try {
    compile(*compiler, text);
  } catch (const InputError& error) {
    const std::optional<Fallback> fallback = find_fallback(*compiler, file, error.what());
    if (!fallback) throw;
    compile(fallback->compiler, text);
    notes_.push_back(
        fmt::format("The compiler refuses the file by default, so it was built {}. Check that the "
                    "judge takes it.",
                    fallback->description));
  }
}

void SearchableBuild::compile(const Compiler& judge, const std::string& text) {
  const fs::path file = fs::absolute(source_);
  fingerprint_ = judge.fingerprint(file);
  const fs::path built = cached_build("object\n" + fingerprint_, [&](const fs::path& folder) {
    const Finished compiled =
        judge.with(OBJECT_FLAGS)
            .try_run({"-Wuninitialized", "-Wreturn-type", "-Wno-unused-result", file, "-o",
                      folder / "solution.o"});
    if (!compiled.succeeded()) judge.run({"-c", "-w", file, "-o", folder / "solution.o"});
    if (read_source(source_) != text)
      throw InputError(source_.string() + " changed while it was compiled");
    replace_file(folder / "doubt", first_doubt(compiled.output));
    link_object(judge, folder / "solution.o", {}, folder);
  });
  compiler_ = judge;
  real_ = built / "solution";
  if (const std::string doubt = read_file(built / "doubt"); !doubt.empty()) {
    notes_.push_back(fmt::format(
        "The compiler suspects undefined behaviour, which no verdict covers: {}.", doubt));
  }
}

std::string SearchableBuild::source_name() const {
  return compiler_ ? source_.filename().string() : PASCAL_COPY;
}

std::string SearchableBuild::portable_name() const {
  if (!compiler_) return sha256(read_file(build_pascal(source_, {})));
  const std::string folder = fs::absolute(source_).parent_path();
  Compiler compiler = *compiler_;
  compiler.command.insert(compiler.command.end(), {"-P", "-fmacro-prefix-map=" + folder + "=."});
  return sha256(source_identity(compiler, source_));
}

fs::path SearchableBuild::searched() const {
  if (!compiler_) return real_;
  return build_or_give_up("as a static executable", [&] {
    return cached_build("searched\n" + fingerprint_,
                        [&](const fs::path& folder) {
                          link_searchable(*compiler_, real_.parent_path() / "solution.o", folder);
                        }) /
           "solution";
  });
}

fs::path SearchableBuild::unoptimised(const StopToken& stop) const {
  return build_or_give_up("without optimisation", [&] {
    if (!compiler_) return build_pascal(source_, stop, {"-gw2", "-Xs-", "-O-"});
    const Compiler compiler = stopped_by(*compiler_, stop);
    return cached_build(
               "unoptimised\n" + fingerprint_,
               [&](const fs::path& folder) {
                 compiler.with(OBJECT_FLAGS)
                     .with(inline_bodies(compiler))
                     .with(TRAPS)
                     .run({"-w", "-O0", fs::absolute(source_), "-o", folder / "solution.o"});
                 link_searchable(compiler, folder / "solution.o", folder);
               }) /
           "solution";
  });
}

fs::path SearchableBuild::sanitized(const StopToken& stop) const {
  return build_or_give_up("with sanitizers", [&] {
    if (!compiler_) return build_pascal(source_, stop, {"-gl", "-Cr"});
    const Compiler compiler =
        without_flags(stopped_by(*compiler_, stop), {"-static", "-static-pie", "-s"});
    return cached_build("sanitized\n" + fingerprint_,
                        [&](const fs::path& folder) {
                          compiler.with(track_libraries(folder))
                              .with(inline_bodies(compiler))
                              .run({"-w", "-O0", "-g1", "-fsanitize=address,undefined",
                                    "-fno-sanitize-recover=all", "-D_GLIBCXX_ASSERTIONS",
                                    fs::absolute(source_), "-x", "none",
                                    runtime_folder(stop) / "fork_server.o", "-o",
                                    folder / "solution", "-lm", "-pthread"});
                        }) /
           "solution";
  });
}

}  // namespace kinghunt
