#include "tests/support/strategies.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "tests/support/catch.hpp"
#include "verifier/system/files.hpp"

namespace kinghunt::test {

std::string simple_with(const std::string& globals, const std::string& statements) {
  std::string text = read_file(source_path("strategy/builtin/simple.cpp"));
  const std::string head = "Decision play(const Position& p) {";
  return text.replace(text.find(head), head.size(),
                      fmt::format("{}\n{}\n  const bool rare = {};\n  {}", globals, head,
                                  "p == Position{{6, 5}, {5, 6}, {6, 6}}", statements));
}

Ran verify_addition(const Sandbox& box, const Addition& addition) {
  box.write("mine.cpp", simple_with(addition.globals, addition.statements));
  return box.kinghunt({"verify", "mine.cpp", "--radius", "3"});
}

void check_unproved(const Addition& addition) {
  const Sandbox box;
  const Ran ran = verify_addition(box, addition);
  CAPTURE(addition.globals, addition.statements, ran.err);
  REQUIRE(ran.exit_code == 3);
  CHECK(box.result()["proved_radius"] == 0);
  CHECK_THAT(box.result()["reason"].get<std::string>(), Containing(addition.message));
}

void check_dies(const char* kind, const Addition& addition) {
  const Sandbox box;
  const Ran ran = verify_addition(box, addition);
  CAPTURE(addition.globals, addition.statements, ran.out, ran.err);
  REQUIRE(ran.exit_code == 1);
  const nlohmann::json example = box.result()["counterexample"];
  CHECK(example["kind"] == kind);
  CHECK(example["moves"].size() == example["replies"].size());
  CHECK_THAT(example["cause"].get<std::string>(), Containing(addition.message));
}

}  // namespace kinghunt::test
