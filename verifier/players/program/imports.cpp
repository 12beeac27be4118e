#include "verifier/players/program/imports.hpp"

#include <dlfcn.h>
#include <fmt/format.h>
#include <sys/time.h>

#include <array>
#include <cstdint>
#include <ctime>

#include "verifier/players/program/uncaptured.hpp"

namespace kinghunt {
namespace {

// Each list has a blank on either side of every name.
constexpr std::string_view PURE =
    " memchr memcmp memcpy memmove mempcpy memrchr memset bcmp bzero stpcpy strcasecmp strcat"
    " strchr strcmp strcpy strcspn strlen strncasecmp strncat strncmp strncpy strnlen strpbrk"
    " strrchr strspn strstr strtok_r wcslen wmemchr wmemcmp wmemcpy wmemmove wmemset"
    " __memcpy_chk __memmove_chk __memset_chk explicit_bzero strfroml"
    " atoi atol atoll atof strtol strtoll strtoul strtoull strtod strtof strtold"
    " __isoc23_strtol __isoc23_strtoll __isoc23_strtoul __isoc23_strtoull"
    " abs labs llabs div ldiv lldiv qsort bsearch rand_r random_r srandom_r initstate_r"
    " isalnum isalpha isblank isdigit islower isprint ispunct isspace isupper tolower toupper"
    " __ctype_b_loc __ctype_tolower_loc __ctype_toupper_loc"
    " __errno_location"  // Saved with each state.
    " newlocale __uselocale __nl_langinfo_l __wctype_l __strtod_l __strtof_l strtold_l"
    " btowc wctob ";  // The C++ library's streams need these two lines, on the "C" locale.

// With an f or an l at the end as well.
constexpr std::string_view MATHEMATICS =
    " acos acosh asin asinh atan atan2 atanh cbrt ceil copysign cos cosh erf erfc exp exp2 expm1"
    " fabs fdim floor fma fmax fmin fmod frexp hypot ldexp llrint llround log log10 log1p log2"
    " lrint lround modf nearbyint nextafter pow remainder rint round scalbn sin sincos sinh sqrt"
    " tan tanh tgamma trunc cabs carg ";

constexpr std::array<std::pair<std::string_view, std::string_view>, 4> FAMILIAR = {
    {{" time clock clock_gettime gettimeofday times getrusage timespec_get ", "reads the clock"},
     {" pthread_create thrd_create fork vfork system popen ", "starts a thread or a process"},
     {" fopen fopen64 freopen freopen64 open open64 ", "opens a file"},
     {" getrandom getentropy arc4random getpid ", "draws on the system's randomness"}}};

bool lists(std::string_view list, std::string_view name) {
  return list.find(fmt::format(" {} ", name)) != std::string_view::npos;
}

std::intptr_t nothing() { return 0; }

time_t stopped_time(time_t* now) { return now != nullptr ? *now = 0 : 0; }

int stopped_clock(clockid_t /*clock*/, timespec* now) {
  *now = {};
  return 0;
}

int stopped_time_of_day(timeval* now) {
  *now = {};
  return 0;
}

}  // namespace

void* find_pure_function(const std::string& name) {
  const bool has_suffix = name.ends_with('f') || name.ends_with('l');
  const bool pure = lists(PURE, name) || lists(MATHEMATICS, name) ||
                    (has_suffix && lists(MATHEMATICS, name.substr(0, name.size() - 1)));
  return pure ? dlsym(RTLD_DEFAULT, name.c_str()) : nullptr;
}

void* find_stand_in(const std::string& name) {
  if (name == "time") return reinterpret_cast<void*>(stopped_time);
  if (name == "clock_gettime") return reinterpret_cast<void*>(stopped_clock);
  if (name == "gettimeofday") return reinterpret_cast<void*>(stopped_time_of_day);
  return lists(" clock fopen fopen64 ", name) ? reinterpret_cast<void*>(nothing) : nullptr;
}

void refuse_import(const std::string& name) {
  for (const auto& [names, deed] : FAMILIAR) {
    if (!lists(names, name)) continue;
    const std::string what =
        fmt::format("{} ({}{})", deed, name, name == "clock_gettime" ? ", or chrono's now" : "");
    if (find_stand_in(name) != nullptr) throw LooksOutside(what);
    throw Uncaptured(what);
  }
  throw Uncaptured(fmt::format("uses {:?}, whose effects are not captured", name));
}

}  // namespace kinghunt
