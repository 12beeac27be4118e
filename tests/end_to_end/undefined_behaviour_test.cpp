// A strategy that wins only by the luck of one build is not proved.
#include "tests/support/catch.hpp"
#include "tests/support/strategies.hpp"

using namespace kinghunt;
using namespace kinghunt::test;

TEST_CASE("undefined arithmetic in one position is not proved", "[strategy]") {
  check_unproved({"volatile int big = 2147483647;",
                  "if (rare) { volatile int sum = big + p.king.x; }", "a sum overflows"});
}

TEST_CASE("a loss that only wrapping arithmetic causes is no refutation", "[strategy]") {
  check_unproved({"volatile int big = 2147483647;",
                  "const int n = big; if (rare && n + 1 < n) return {};", "a sum overflows"});
}

TEST_CASE("a variable that is unset in one position is not proved", "[strategy]") {
  check_unproved({"", "int set; if (!rare) set = 1; if (set == 0) return {};",
                  "a variable that it has not set"});
}

TEST_CASE("a write past a heap block is not proved", "[strategy]") {
  check_unproved(
      {"", "volatile int* block = new int[5]; block[5] = 1; delete[] block;", "mine.cpp:"});
}

TEST_CASE("a heap that is too small refutes nothing", "[strategy]") {
  check_unproved({"char* volatile table = new char[130 << 20];", "", "more heap memory"});
}
