// One ASCII file that means what the source and its headers meant.
#include <algorithm>
#include <random>

#include "reports/input_error.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/sandbox.hpp"
#include "verifier/toolchain/conditionals.hpp"
#include "verifier/toolchain/lexer.hpp"

using namespace kinghunt;
using namespace kinghunt::test;

namespace {

Bundle bundle_of(const Sandbox& box, const std::string& text, const Command& flags = {}) {
  return bundle_source(box.path("main.cpp"), text, LocalOptions(Compiler{{"c++"}}.with(flags)));
}

}  // namespace

TEST_CASE("tokens add up to the source, whatever its bytes", "[bundle]") {
  std::mt19937 random(7);
  const std::string_view alphabet = "\"\"'\\/*R()u8 1.\n\r#\xD0";
  for (int round = 0; round < 2000; ++round) {
    std::string source;
    while (random() % 24 != 0) source += alphabet[random() % alphabet.size()];
    std::string joined;
    for (const Token& token :
         tokenize(source, round % 2 == 0 ? Language::JAVA : Language::C_FAMILY))
      joined += token.text;
    REQUIRE(joined == source);
  }
}

TEST_CASE("only a real directive is followed", "[bundle]") {
  const Sandbox box;
  box.write("a.h", "pasted\n");
  const std::string inert =
      "/*\n#include \"a.h\"\n*/\n// \\\n#include \"a.h\"\nu8R\"x(\n#include \"a.h\"\n)x\"\n";
  CHECK(bundle_of(box, inert).text() == inert);
  CHECK(bundle_of(box, "/* 1'0 */ # \\\r\n include \"a.h\" // it's\r\n").text() == "pasted\n");
}

TEST_CASE("text is made ASCII or refused with its line", "[bundle]") {
  const Sandbox box;
  CHECK(bundle_of(box, "\xEF\xBB\xBF\"\xD0\xB0?\?/\" // \xEE\xF5?\?/").text() ==
        "\"\\320\\260?\\?/\" // _?_/\n");
  CHECK_THROWS_WITH(bundle_of(box, "/*\n*/\nint \xD0\xB0;"), Containing("main.cpp:3:"));
}

TEST_CASE("a header with pragma once counts from the first time that it is really included",
          "[bundle]") {
  const Sandbox box;
  box.write("include/a.h", "#pragma once\npasted\n");
  const std::string text =
      "#ifdef LOCAL\n#include <a.h>\nlocal\n#endif\n#include <a.h>\n#include \"a.h\"\n";
  const bool local = GENERATE(false, true);
  Bundle bundle = bundle_of(box, text, {"-I", box.path("include"), local ? "-DLOCAL" : "-ULOCAL"});
  settle_conditionals(bundle, "", {{{"c++"}}});
  CHECK(std::ranges::count(bundle.lines, "pasted", &SourceLine::text) == 1);
  CHECK(bundle.mentions("local") == local);
}

TEST_CASE("a group keeps its directives only where the compilers disagree", "[bundle]") {
  const Sandbox box;
  Bundle bundle = bundle_of(box,
                            "#if 0\na\n#elif 1\n#if __cplusplus > 201402L\nb\n#elif "
                            "EJUDGE\nc\n#else\nd\n#endif\n#else\ne\n#endif\n");
  settle_conditionals(bundle, "", {{{"c++", "-std=c++20"}}, {{"c++", "-std=c++14"}}});
  CHECK(bundle.text() == "#if __cplusplus > 201402L\nb\n#elif EJUDGE\n#else\nd\n#endif\n");
}
