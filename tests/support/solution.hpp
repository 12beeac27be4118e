// A winning contest solution in parts, so that a test can replace one or two.
#pragma once

#include <nlohmann/json.hpp>

#include "tests/support/commands.hpp"

namespace kinghunt::test {

// In C that is also C++. `think` may use `rare`, which holds in one position late in some games,
// and `doomed`, which holds throughout the games from one start of radius 1.
struct Solution {
  static constexpr int THINK_LINE = 15;  // If the parts before it take one line each.

  std::string globals;
  std::string start;
  std::string think;
  std::string print = R"(printf("%s %d %d\n", NAMES[o.who], o.dx, o.dy); fflush(stdout);)";
  std::string read = R"(scanf("%d %d", &x, &y);)";
  std::string file = "solution.c";
  std::string compiler;  // With its flags. Empty for the default.

  // Returns the name of the file.
  [[nodiscard]] std::string write(const Sandbox& box) const;
};

std::string program_fixture(const std::string& name);

// Each returns result.json, with what kinghunt printed as run.log.
nlohmann::json verify_program(const Sandbox& box, const std::string& file,
                              const Command& options = {"--radius", "1"},
                              const std::string& compiler = "");
nlohmann::json verify_program(const Solution& solution, const Command& options = {"--radius", "1"});

// Interrupts the run once it has printed the message.
Ran verify_until(const Sandbox& box, const std::string& message, const Command& arguments);

// Every winning Solution plays the same games, so a search that drops or merges a state shows here.
void check_proved_as_usual(const nlohmann::json& result);

nlohmann::json without_run(nlohmann::json result);

}  // namespace kinghunt::test
