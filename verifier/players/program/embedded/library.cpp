// The small library functions that remember something between calls.
#include <clocale>
#include <cstdint>
#include <cstdlib>

#include "runtime.hpp"

namespace kinghunt {
namespace runtime {
namespace {

// glibc's own generator, on state of ours.
struct Generator {
  random_data data;
  char state[128];
};

random_data* generator() {
  static Generator* own;
  if (own == nullptr) {
    own = static_cast<Generator*>(allocate(sizeof(Generator)));
    initstate_r(1, own->state, sizeof own->state, &own->data);
  }
  return &own->data;
}

}  // namespace

PROVIDE(long, random) {
  std::int32_t number = 0;
  random_r(generator(), &number);
  return number;
}
PROVIDE_ALIAS(rand, random);

PROVIDE(void, srandom, unsigned seed) { srandom_r(seed, generator()); }
PROVIDE_ALIAS(srand, srandom);

PROVIDE(char*, strtok, char* text, const char* separators) {
  static char* rest;
  return strtok_r(text, separators, &rest);
}

PROVIDE(char*, strdup, const char* text) {
  return std::strcpy(static_cast<char*>(allocate(std::strlen(text) + 1)), text);
}

// The locale is always "C".
PROVIDE(const char*, setlocale) { return "C"; }

PROVIDE(locale_t, __newlocale, int categories, const char* name) {
  if (std::strcmp(name, "C") != 0) escape("loads a locale");
  return newlocale(categories, name, nullptr);
}

// The C++ library asks for its own settings as it starts.
PROVIDE(char*, getenv, const char* name) {
  if (std::strncmp(name, "GLIBCXX_", 8) != 0) escape("reads the environment (getenv)");
  return nullptr;
}
PROVIDE_ALIAS(secure_getenv, getenv);

// The C++ library takes locks even when there is only one thread.
[[gnu::weak]] char single_threaded __asm__("__libc_single_threaded") = 1;

PROVIDE(int, pthread_once, int* done, void (*call)()) {
  if (*done == 0) call();
  *done = 1;
  return 0;
}

PROVIDE(int, pthread_mutex_lock, int* held) {
  if (*held != 0) escape("locks a mutex twice");
  *held = 1;
  return 0;
}

PROVIDE(int, pthread_mutex_unlock, int* held) { return *held = 0; }

}  // namespace runtime
}  // namespace kinghunt
