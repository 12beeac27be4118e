#include "verifier/players/program/build.hpp"

#include <fmt/format.h>

#include <array>
#include <set>
#include <sstream>

#include "reports/embedded.hpp"
#include "reports/input_error.hpp"
#include "verifier/players/program/scrub.hpp"
#include "verifier/players/program/uncaptured.hpp"
#include "verifier/system/files.hpp"
#include "verifier/toolchain/cache.hpp"
#include "verifier/toolchain/native.hpp"

namespace kinghunt {
namespace {

namespace fs = std::filesystem;

// Raise this whenever the same source would be built differently.
constexpr std::string_view RECIPE = "program 8 of kinghunt " KINGHUNT_VERSION;
constexpr std::string_view RUNTIME_FOLDER = "verifier/players/program/embedded/";
constexpr std::array C_RUNTIME = {"life", "library", "heap", "input", "scan", "format", "output"};
constexpr const char* CPP_RUNTIME = "streams";
constexpr std::size_t MAX_BUILT_BYTES = std::size_t{1} << 30;

void append(Command& command, const Command& more) {
  command.insert(command.end(), more.begin(), more.end());
}

bool is_gcc(const Compiler& compiler) {
  return contains(compiler.identity, "Free Software Foundation");
}

// Each macro that the compiler defines under these flags, as NAME=VALUE.
std::set<std::string> predefined_macros(const Compiler& compiler, const Command& flags) {
  Command command = compiler.command;
  append(command, flags);
  append(command, {"-w", "-U_FORTIFY_SOURCE", "-dM", "-E", "/dev/null"});
  const Finished finished = run_command(command, compiler.stop);
  if (!finished.succeeded()) throw InputError(finished.output);
  std::istringstream lines(finished.output);
  std::set<std::string> macros;
  for (std::string define, name, value; std::getline(lines >> define >> name, value);)
    macros.insert(name + value.replace(0, 1, "="));
  return macros;
}

// Options that put back the macros, such as __PIE__, which `flags` change. To expand the source
// without the flags would not do: in C that loses the macros which a #pragma sets.
Command restore_macros(const Compiler& compiler, const Command& flags) {
  const std::set<std::string> usual = predefined_macros(compiler, {});
  const std::set<std::string> changed = predefined_macros(compiler, flags);
  Command options;
  for (const std::string& macro : changed) {
    if (!usual.contains(macro)) options.push_back("-U" + macro.substr(0, macro.find('=')));
  }
  for (const std::string& macro : usual) {
    if (!changed.contains(macro)) options.push_back("-D" + macro);
  }
  return options;
}

Command search_flags(const Compiler& compiler) {
  Command flags = {"-fPIC",
                   "-fvisibility=hidden",
                   "-fno-lto",
                   "-fno-stack-protector",
                   "-fstack-clash-protection",
                   "-fcf-protection=none",
                   "-U_FORTIFY_SOURCE"};
  if (is_gcc(compiler)) {
    // What scrub relies on. The last flag keeps a move's scratch work out of main's frame.
    append(flags, {"-fverbose-asm", "-masm=att", "-fno-omit-frame-pointer", "-mno-red-zone",
                   "-fno-shrink-wrap", "-fno-reorder-blocks-and-partition",
                   "-fno-inline-functions-called-once"});
  }
  return flags;
}

// Writes NAME.s in the folder, and returns the compiler's warnings.
std::string compile(const Compiler& compiler, const Command& arguments, const fs::path& folder,
                    const std::string& name) {
  Command command = compiler.command;
  append(command, {"-S", "-o", name + ".s", "-fdiagnostics-color=never"});
  append(command, search_flags(compiler));
  append(command, arguments);
  const Finished finished = Compiler{command, "", compiler.stop}.try_run({}, folder);
  if (!finished.succeeded()) throw InputError(finished.output);
  return finished.output;
}

// Turns NAME.s into NAME.o.
void assemble(const Compiler& compiler, const std::vector<AssemblyLine>& lines,
              const fs::path& folder, const std::string& name) {
  if (is_gcc(compiler)) replace_file(folder / (name + ".s"), scrub(lines));
  compiler.run({"-w", "-c", "-x", "assembler", name + ".s", "-o", name + ".o"}, folder);
  fs::remove(folder / (name + ".s"));
}

std::string runtime_identity(const Compiler& compiler) {
  std::string identity = compiler.identity;
  for (const auto& [path, text] : embedded_files()) {
    if (path.starts_with(RUNTIME_FOLDER)) identity += text;
  }
  return identity;
}

fs::path build_runtime(const Compiler& compiler) {
  return cached_build(runtime_identity(compiler), [&](const fs::path& folder) {
    for (const auto& [path, text] : embedded_files()) {
      if (!path.starts_with(RUNTIME_FOLDER)) continue;
      const fs::path copy = folder / path.substr(RUNTIME_FOLDER.size());
      fs::create_directories(copy.parent_path());
      replace_file(copy, text);
    }
    Command parts(C_RUNTIME.begin(), C_RUNTIME.end());
    parts.emplace_back(CPP_RUNTIME);
    for (const std::string& part : parts) {
      const std::string name = part == CPP_RUNTIME ? part : "runtime-" + part;
      const char* exceptions = part == CPP_RUNTIME ? "-fexceptions" : "-fno-exceptions";
      compile(compiler, {"-O2", "-std=gnu++17", exceptions, part + ".cpp"}, folder, name);
      assemble(compiler, parse_assembly(read_file(folder / (name + ".s"))), folder, name);
    }
  });
}

// The first warning that comes from `option`, without its folder.
std::string first_warning(std::string_view warnings, std::string_view option) {
  const std::size_t end = warnings.find(fmt::format(" [{}]", option));
  if (end == std::string_view::npos) return "";
  const std::string_view line = warnings.substr(0, end);
  return std::string(line.substr(line.find_last_of("\n/") + 1));
}

// Returns the compiler's doubt, if it has one.
std::string compile_program(const Compiler& compiler, const fs::path& source,
                            const fs::path& runtime, const fs::path& folder) {
  // To leave a C++ function without its value is undefined, so no such game may be proved.
  Command arguments = {"-Wuninitialized", "-fsanitize=return", "-fsanitize-undefined-trap-on-error",
                       fs::absolute(source)};
  // A loop that reads the start into a small array then leaves no array behind.
  if (is_gcc(compiler)) arguments.emplace_back("-fpeel-loops");
  // A variable then holds nothing from its earlier life either.
  if (compiler.accepts(POISON_FLAG)) arguments.emplace_back(POISON_FLAG);
  append(arguments, restore_macros(compiler, search_flags(compiler)));

  std::string warnings;
  try {
    Command with_headers = arguments;
    append(with_headers, {"-isystem", runtime / "include"});
    warnings = compile(compiler, with_headers, folder, "program");
  } catch (const InputError&) {
    // Our headers only save time, and a program that declares scanf for itself clashes with them.
    warnings = compile(compiler, arguments, folder, "program");
  }
  if (const std::string sure = first_warning(warnings, "-Wuninitialized"); !sure.empty()) {
    throw Uncaptured(fmt::format("reads a variable that it has not set ({})", sure));
  }
  const std::string assembly = read_file(folder / "program.s", MAX_BUILT_BYTES);
  const std::vector<AssemblyLine> lines = parse_assembly(assembly);
  screen_assembly(lines);
  replace_file(folder / "random", uses_random_device(lines) ? "yes" : "no");
  assemble(compiler, lines, folder, "program");
  std::string doubt = first_warning(warnings, "-Wreturn-type");
  if (!doubt.empty()) return doubt;
  return first_warning(warnings,
                       is_gcc(compiler) ? "-Wmaybe-uninitialized" : "-Wsometimes-uninitialized");
}

// Has the linker use each wrapper that an object file defines.
Command wrap_options(std::string_view object) {
  constexpr std::string_view PREFIX = "__wrap_";
  Command options;
  for (std::size_t at = object.find(PREFIX); at != std::string_view::npos;
       at = object.find(PREFIX)) {
    object.remove_prefix(at + PREFIX.size());
    options.push_back(fmt::format("-Wl,--wrap={}", object.substr(0, object.find('\0'))));
  }
  return options;
}

// The runtime comes first, so that its constructors run before the program's.
void link(const Compiler& compiler, const fs::path& runtime, bool is_cpp, const fs::path& folder) {
  const std::string object = read_file(folder / "program.o", MAX_BUILT_BYTES);
  const bool uses_streams = contains(object, "_ZSt3cin") || contains(object, "_ZSt4cout");
  replace_file(folder / "streams.ld", uses_streams ? read_file(runtime / "streams.ld") : "");
  replace_file(folder / "exports", "{ local: *; };");
  Command arguments = {"-shared",
                       "-o",
                       "program.so",
                       "-s",
                       "-static-libstdc++",
                       "-static-libgcc",
                       "-Wl,--gc-sections,--version-script=exports,-e,kinghunt_start,-z,norelro",
                       "-T",
                       runtime / "layout.ld"};
  for (const char* part : C_RUNTIME)
    arguments.push_back(runtime / fmt::format("runtime-{}.o", part));
  if (is_cpp) {
    arguments.push_back(runtime / "streams.o");
    append(arguments, wrap_options(read_file(runtime / "streams.o")));
  }
  arguments.emplace_back("program.o");
  compiler.run(arguments, folder);
  fs::remove(folder / "program.o");
}

}  // namespace

BuiltProgram build_program(const Compiler& judge, const fs::path& source) try {
#ifndef __x86_64__
  throw Uncaptured("can be proved only on x86-64");
#endif
  const Compiler cpp = find_compiler("CXX", "c++", judge.stop);
  const std::string identity = runtime_identity(cpp) + judge.fingerprint(fs::absolute(source));
  const fs::path built = cached_build(identity, [&](const fs::path& folder) {
    const fs::path runtime = build_runtime(cpp);
    replace_file(folder / "doubt", compile_program(judge, source, runtime, folder));
    link(cpp, runtime, judge.command.back() == "c++", folder);
  });
  return {read_file(built / "program.so", MAX_BUILT_BYTES), read_file(built / "doubt"),
          read_file(built / "random") != "no"};
} catch (const InputError& error) {
  constexpr std::size_t QUOTED_BYTES = 300;
  throw Uncaptured(fmt::format("cannot be built to run inside the verifier ({:?})",
                               std::string_view(error.what()).substr(0, QUOTED_BYTES)));
}

std::string name_build(Compiler judge, const fs::path& source) {
  const std::string folder = fs::absolute(source).parent_path();
  append(judge.command, {"-P", fmt::format("-fmacro-prefix-map={}=.", folder)});
  return sha256(source_identity(judge, source));
}

}  // namespace kinghunt
