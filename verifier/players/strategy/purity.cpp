#include "verifier/players/strategy/purity.hpp"
#include "verifier/toolchain/pattern.hpp"

#include <cxxabi.h>
#include <elf.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <memory>
#include <sstream>

namespace kinghunt {
namespace {

// Words whose result depends on the build or the machine, or is memory that nothing has set.
constexpr auto OUTSIDE_WORDS = std::to_array<const char*>(
    {"__builtin_constant_p", "__builtin_object_size", "__builtin_frame_address",
     "__builtin_return_address", "__builtin_cpu_supports", "__builtin_cpu_is", "target_clones",
     "alloca", "__builtin_alloca", "__builtin_malloc"});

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
    "_ZNK?St7__cxx11\\d+basic_o?string.*|_ZNSo(?!5tellp|5seekp).*|_ZSt(16__ostream_insert|4endl|"
    "5flush|ls).*|"
    "_ZNSt8ios_base(4Init)?[CD].*|_ZSt21ios_base_library_initv|_ZNSt9basic_ios.*(clear|init).*|"
    "_ZNKSt5ctypeIcE13_M_widen_initEv|_ZNSt6locale[CD]1Ev";

// Instructions that read a clock, chance or the kernel, or set the rounding mode, on x86-64 and
// arm64.
constexpr const char* OUTSIDE_INSTRUCTIONS =
    R"((?:^|[;:])\s*(rdtscp?|rdrand|rdseed|rdpid|rdpmc|cpuid|syscall|sysenter|int|svc|mrs|v?ldmxcsr)[lqw]?(?:\s|;|$))";

std::string find_outside_instruction(const std::string& assembly) {
  const Pattern outside(OUTSIDE_INSTRUCTIONS, Pattern::ANY_CASE);
  std::istringstream lines(assembly);
  for (std::string line; std::getline(lines, line);) {
    const bool is_data = line.starts_with("\t.") || line.size() > 1000;
    if (is_data) continue;
    if (const std::vector<std::string> found = outside.find_in(line); !found.empty())
      return found[1];
  }
  return "";
}

}  // namespace

std::string find_outside_influence(const Bundle& source, const std::string& assembly,
                                   const ElfFile& library) {
  const Pattern harmless(HARMLESS_IMPORTS);
  std::vector<std::string> used;
  for (const ElfFile::Symbol& symbol : library.symbols) {
    if (symbol.type == STT_TLS) {
      return fmt::format(
          "the strategy keeps state in the thread-local variable `{}`; keep it in Memory, the "
          "second argument of play()",
          readable_symbol(symbol.name));
    }
    if (symbol.type == STT_GNU_IFUNC || (symbol.imported && !harmless.matches_whole(symbol.name)))
      used.push_back(readable_symbol(symbol.name));
  }
  for (const char* word : OUTSIDE_WORDS) {
    if (source.mentions(word)) used.emplace_back(word);
  }
  if (std::string instruction = find_outside_instruction(assembly); !instruction.empty())
    used.push_back(std::move(instruction));
  if (used.empty()) return "";
  return fmt::format(
      "the strategy uses `{}`, whose result may change from call to call or from build to build; "
      "choose each move from "
      "the position and Memory alone",
      fmt::join(used, "`, `"));
}

std::string readable_symbol(const std::string& symbol) {
  const std::unique_ptr<char, void (*)(void*)> name(
      symbol.starts_with("_Z") ? abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr)
                               : nullptr,
      std::free);
  return Pattern(R"(guard variable for |\(anonymous namespace\)::|kinghunt::)")
      .erased_from(name ? name.get() : symbol);
}

}  // namespace kinghunt
