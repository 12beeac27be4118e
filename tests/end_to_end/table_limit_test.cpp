// --memory-limit and a strategy's own tables.
#include <nlohmann/json.hpp>

#include "tests/support/catch.hpp"
#include "tests/support/strategies.hpp"

using namespace kinghunt::test;

TEST_CASE("a table that does not fit the memory limit is never filled", "[strategy][slow]") {
  const auto [globals, cause] = GENERATE(table<std::string, std::string>(
      {{"char big[600 << 20]; const void* filled = std::memset(big, 1, sizeof big);", "600 MiB"},
       {"const std::vector<char> big(120 << 20, 1);", "on the heap"}}));
  const Sandbox box;
  box.write("mine.cpp", simple_with("#include <cstring>\n#include <vector>\n" + globals,
                                    "if (big[p.king.x & 63] != 1) return {};"));
  CHECK(box.kinghunt({"verify", "mine.cpp", "--radius", "1", "--memory-limit", "100M"}).exit_code ==
        3);
  CHECK_THAT(box.result()["reason"].get<std::string>(),
             Containing(cause) && Containing("memory limit"));
  CHECK(box.result()["run"]["peak_memory_bytes"] < 100 << 20);
}
