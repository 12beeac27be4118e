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

Generator* generator;

// Made before the first read, so that its address does not depend on the game.
[[gnu::constructor]] void make_generator() {
  generator = static_cast<Generator*>(allocate(sizeof(Generator)));
  initstate_r(1, generator->state, sizeof generator->state, &generator->data);
}

}  // namespace

PROVIDE(long, random) {
  std::int32_t number = 0;
  random_r(&generator->data, &number);
  return number;
}
PROVIDE_ALIAS(rand, random);

PROVIDE(void, srandom, unsigned seed) { srandom_r(seed, &generator->data); }
PROVIDE_ALIAS(srand, srandom);

PROVIDE(char*, strtok, char* text, const char* separators) {
  static char* rest;
  return strtok_r(text, separators, &rest);
}

PROVIDE(char*, strdup, const char* text) {
  return std::strcpy(static_cast<char*>(allocate(std::strlen(text) + 1)), text);
}

// Only "C" is the same on every machine. See also include/locale.h.
PROVIDE(const char*, setlocale, int /*category*/, const char* name) {
  if (name == nullptr || std::strcmp(name, "C") != 0)
    escape("depends on the machine's locales (setlocale)");
  return "C";
}

PROVIDE(const char*, gettext, const char* message) { return message; }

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
