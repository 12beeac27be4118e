#include "verifier/players/strategy/compiled.hpp"

#include <cxxabi.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <memory>
#include <regex>
#include <sstream>

#include "reports/input_error.hpp"
#include "verifier/players/strategy/stand_ins.hpp"
#include "verifier/system/files.hpp"
#include "verifier/toolchain/cache.hpp"

namespace kinghunt {
namespace {

namespace fs = std::filesystem;

// The checks that cost next to nothing stay on for the whole proof. Probing the stack keeps an
// overflow from reaching the verifier's memory.
const Command COMPILE_FLAGS = {"-std=gnu++20",
                               "-O3",
                               "-fPIC",
                               "-fvisibility=hidden",
                               "-fno-lto",
                               "-fstack-clash-protection",
                               "-fsanitize=bounds,shift,return,unreachable",
                               "-fno-sanitize-recover=all",
                               "-D_GLIBCXX_ASSERTIONS",
                               "-U_FORTIFY_SOURCE",
                               "-Werror=date-time"};

// Imports whose result depends on their arguments alone. Anything else rules out a proof.
constexpr const char* HARMLESS_IMPORTS =
    "__wrap_.*|stdout|stderr|abort|_ITM_.*|__gmon_start__|__libc_single_threaded|__stack_chk_.*|"
    "__cxa_(finalize|guard_.*|.*_catch|.*throw.*|.*_exception.*|.*_virtual|bad_.*)|_Unwind_Resume|"
    "__gxx_personality_v0|__dynamic_cast|__[a-z]+[sdt][if][23]|"
    "mem(cpy|move|set|cmp|chr)|bcmp|str(len|n?cmp|n?cpy|n?cat|r?chr|str)|v?sn?printf|qsort|bsearch|"
    "l{0,2}(abs|div)|to(upper|lower)|is(alpha|digit|space|alnum)|"
    "(sqrt|cbrt|pow|exp2?|log(2|10)?|a?(sin|cos|tan)h?|atan2|sincos|hypot|floor|ceil|trunc|"
    "l{0,2}round|l{0,2}rint|nearbyint|fabs|fmod|fmin|fmax|nextafter)[fl]?|"
    // The C++ library: new and delete, type information, errors, containers, strings, output.
    "_Zn[wa]m(RKSt9nothrow_t)?|_Zd[la]Pvm?|_ZSt7nothrow|_ZT[IVST].*|_ZSt9terminatev|_ZSt\\d+__"
    "throw_.*|"
    "_ZNK?St\\d+(\\w+_error|exception|invalid_argument|out_of_range|bad_\\w+).*|"
    "_Z.*(_Rb_tree_|_List_node_base|_Prime_rehash_policy|_Hash_bytes).*|_ZNSa.*|"
    "_ZNK?St7__cxx11\\d+basic_o?string.*|_ZNSo.*|_ZSt(16__ostream_insert|4endl|5flush|ls).*|"
    "_ZNSt8ios_base(4Init)?[CD].*|_ZSt21ios_base_library_initv|_ZNSt9basic_ios.*(clear|init).*|"
    "_ZNKSt5ctypeIcE13_M_widen_initEv|_ZNSt6locale[CD]1Ev";

// Instructions that read a clock, chance or the kernel, on x86-64 and arm64.
constexpr const char* OUTSIDE_INSTRUCTIONS =
    R"((?:^|[;:])\s*(rdtscp?|rdrand|rdseed|rdpid|rdpmc|cpuid|syscall|sysenter|int|svc|mrs)[lqw]?(?:\s|;|$))";

std::string find_outside_instruction(const std::string& assembly) {
  const std::regex outside(OUTSIDE_INSTRUCTIONS, std::regex::icase);
  std::istringstream lines(assembly);
  for (std::string line; std::getline(lines, line);) {
    std::smatch match;
    const bool is_data = line.starts_with("\t.") || line.size() > 1000;
    if (!is_data && std::regex_search(line, match, outside)) return match[1];
  }
  return "";
}

void build(const Compiler& compiler, const std::string& text, const Command& link_flags,
           const fs::path& folder) {
  replace_file(folder / "strategy.cpp", text);
  // Run from the user's folder, so that errors can quote the user's lines.
  Command compile = COMPILE_FLAGS;
  if (compiler.accepts(POISON_FLAG)) compile.emplace_back(POISON_FLAG);
  compile.insert(compile.end(), {"-S", folder / "strategy.cpp", "-o", folder / "strategy.s"});
  compiler.run(compile);
  replace_file(folder / "instruction", find_outside_instruction(read_file(folder / "strategy.s")));
  fs::remove(folder / "strategy.cpp");
  compiler.run(link_flags, folder);
  fs::remove(folder / "strategy.s");

  // Through a file, since the list may be long.
  const Finished listing =
      run_command({"sh", "-c", "nm --format=sysv strategy.so >symbols"}, compiler.stop, folder);
  if (!listing.succeeded())
    throw InputError("cannot list the strategy's symbols: " + listing.output);
}

std::string readable(const std::string& symbol) {
  const std::unique_ptr<char, void (*)(void*)> name(
      symbol.starts_with("_Z") ? abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr)
                               : nullptr,
      std::free);
  return std::regex_replace(
      name ? name.get() : symbol,
      std::regex(R"(guard variable for |\(anonymous namespace\)::|kinghunt::)"), "");
}

}  // namespace

CompiledStrategy::CompiledStrategy(const StrategySource& source, const StopToken& stop)
    : compiler_(find_compiler("CXX", "c++", stop)) {
  const std::string text = source.for_compiler(
      "glue.hpp",
      fmt::format(
          "extern \"C\" __attribute__((visibility(\"default\"))) const kinghunt::Module {} =\n"
          "    kinghunt::MODULE<play, __COUNTER__>;\nint main() {{}}",
          MODULE_SYMBOL));
  const Command link_flags = {
      "-shared",
      "strategy.s",
      "-o",
      "strategy.so",
      "-Wl,-Bsymbolic,-z,now",
      fmt::format("-Wl,--wrap={}", fmt::join(stood_in_names(), ",--wrap="))};
  folder_ =
      cached_build(fmt::format("{}{}{}{}{}", compiler_.identity, COMPILE_FLAGS, link_flags,
                               OUTSIDE_INSTRUCTIONS, text),
                   [&](const fs::path& folder) { build(compiler_, text, link_flags, folder); });

  // name|value|class|type|size|line|section
  std::istringstream lines(read_file(folder_ / "symbols"));
  for (std::string line; std::getline(lines, line);) {
    std::vector<std::string> fields;
    std::istringstream row(line);
    for (std::string field; std::getline(row >> std::ws, field, '|');)
      fields.push_back(field.substr(0, field.find_first_of(" @")));
    if (fields.size() < 7) continue;
    const auto number = [](const std::string& hex) {
      return std::strtoull(hex.c_str(), nullptr, 16);
    };
    symbols_.push_back({fields[0], number(fields[1]), number(fields[4]), fields[6] == "*UND*",
                        fields[3] == "TLS"});
  }
  if (std::ranges::find(symbols_, MODULE_SYMBOL, &Symbol::name) == symbols_.end()) {
    throw InputError("cannot read the strategy's symbols; CXX must not strip them");
  }
}

std::string CompiledStrategy::outside_influence() const {
  for (const Symbol& symbol : symbols_) {
    if (symbol.per_thread) {
      return fmt::format(
          "the strategy keeps state in the thread-local variable `{}`; keep it in Memory, the "
          "second argument of play()",
          readable(symbol.name));
    }
  }
  const std::regex harmless(HARMLESS_IMPORTS);
  std::vector<std::string> used;
  for (const Symbol& symbol : symbols_) {
    if (symbol.imported && !std::regex_match(symbol.name, harmless))
      used.push_back(readable(symbol.name));
  }
  if (std::string instruction = read_file(folder_ / "instruction"); !instruction.empty())
    used.push_back(std::move(instruction));
  if (used.empty()) return "";
  return fmt::format(
      "the strategy uses `{}`, whose result may change from call to call; choose each move from "
      "the position and Memory alone",
      fmt::join(used, "`, `"));
}

bool CompiledStrategy::prints() const {
  const std::regex printing("stdout|__wrap_(v?printf|puts|putchar|_ZSt4cout)");
  return std::ranges::any_of(symbols_, [&](const Symbol& symbol) {
    return symbol.imported && std::regex_match(symbol.name, printing);
  });
}

std::string CompiledStrategy::describe_data(std::uintptr_t offset) const {
  for (const Symbol& symbol : symbols_) {
    if (!symbol.imported && offset - symbol.offset < symbol.size)
      return fmt::format("the variable `{}`", readable(symbol.name));
  }
  return "a global or static variable";
}

}  // namespace kinghunt
