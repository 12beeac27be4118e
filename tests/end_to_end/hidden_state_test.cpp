// A move must depend on the position and Memory alone.
#include "tests/support/catch.hpp"
#include "tests/support/strategies.hpp"

using namespace kinghunt;
using namespace kinghunt::test;

TEST_CASE("state in a variable is never proved", "[strategy]") {
  for (const Addition& addition : std::initializer_list<Addition>{
           {"int calls;", "if (++calls == -1) return {};", "`calls`"},
           {"int seen;", "if (rare) seen = 1; if (seen && p.king.x == 99) return {};", "`seen`"},
           {"", "static int count; if (rare && ++count > 999999) return {};", "count`"},
           {"thread_local int count;", "if (rare && ++count > 999999) return {};", "thread-local"},
           {"", "static const int first = p.king.x; if (first == 99) return {};", "first`"},
           {"bool begun;", "if (!begun) { begun = true; return {{ROOK1, {0, 9}}}; }",
            "earlier call"},
           {"#include <iostream>", "if (rare) std::cerr.precision(9);", "std::cerr"},
       }) {
    check_unproved(addition);
  }
}

TEST_CASE("state on the heap is never proved", "[strategy]") {
  for (const Addition& addition : std::initializer_list<Addition>{
           {"int* const count = new int(0);", "if (rare && ++*count > 999999) return {};", "heap"},
           {"#include <string>\nstd::string diary(99, 'a');",
            "if (rare && ++diary[50] == 0) return {};", "heap"},
           {"#include <cstdlib>", "if (rare) { void* volatile kept = malloc(8); }",
            "keeps heap memory"},
       }) {
    check_unproved(addition);
  }
}

TEST_CASE("a clock, chance or the environment is never proved", "[strategy]") {
  for (const Addition& addition : std::initializer_list<Addition>{
           {"#include <cstdlib>", "if (rare && rand() == 7) return {};", "`rand`"},
           {"#include <ctime>\nconst long began = time(nullptr);", "if (began == 7) return {};",
            "`time`"},
           {"#include <chrono>", "if (rare) std::chrono::steady_clock::now();",
            "steady_clock::now"},
           {"#include <cstdlib>", "if (getenv(\"SLOPPY\")) return {};", "`getenv`"},
           {"", "if (rare && !__builtin_constant_p(3)) return {};", "`__builtin_constant_p`"},
#ifdef __x86_64__
           {"", "if (rare && __builtin_ia32_rdtsc() == 7) return {};", "`rdtsc`"},
#endif
       }) {
    check_unproved(addition);
  }
}
