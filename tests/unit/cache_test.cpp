// A cached build is what building afresh would give.
#include "verifier/toolchain/cache.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/sandbox.hpp"
#include "verifier/system/files.hpp"
#include "verifier/toolchain/compiler.hpp"

using namespace kinghunt;
using namespace kinghunt::test;

namespace fs = std::filesystem;

TEST_CASE("a damaged entry is built again", "[cache]") {
  const Sandbox box;
  int builds = 0;
  const auto entry = [&] {
    return cached_build(box.path().string(), [&](const fs::path& folder) {
      ++builds;
      fs::create_directory(folder / "classes");
      replace_file(folder / "classes/product", "whole");
    });
  };
  const fs::path product = entry() / "classes/product";
  entry();
  REQUIRE(builds == 1);

  SECTION("truncated") { fs::resize_file(product, 2); }
  SECTION("changed") { replace_file(product, "WHOLE"); }
  SECTION("deleted") { fs::remove(product); }
  SECTION("emptied") {
    for (const auto& file : fs::directory_iterator(entry())) fs::remove_all(file);
  }
  SECTION("unreadable") { fs::permissions(product, fs::perms::none); }
  CHECK(read_file(entry() / "classes/product") == "whole");
  CHECK(builds == 2);
}

TEST_CASE("a fingerprint follows headers and a wrapper's flags", "[cache]") {
  const Sandbox box;
  box.write("main.c", "#include <part.h>\n");
  box.write("second/part.h", "int part = 1;\n");
  box.write("wrapper", "exec cc \"$@\"\n");
  Compiler compiler{{"sh", box.path("wrapper")}};
  compiler.variables["CPATH"] = box.path("first").string() + ":" + box.path("second").string();
  const std::string before = compiler.fingerprint(box.path("main.c"));
  REQUIRE(compiler.fingerprint(box.path("main.c")) == before);

  SECTION("an edit") { box.write("second/part.h", "int part = 2;\n"); }
  SECTION("a header that comes first") { box.write("first/part.h", "int part = 2;\n"); }
  SECTION("a flag") { box.write("wrapper", "exec cc -fwrapv \"$@\"\n"); }
  CHECK(compiler.fingerprint(box.path("main.c")) != before);
}

TEST_CASE("an entry lasts only as long as the libraries that it was linked with", "[cache]") {
  const Sandbox box;
  const Compiler compiler = find_compiler("CC", "cc", {});
  box.write("main.c", "extern int code;\nint main(void) { return code; }\n");
  for (const std::string code : {"4", "5"}) {
    box.write("code.c", "int code = " + code + ";\n");
    compiler.run({"-c", box.path("code.c"), "-o", box.path("code.o")});
    const fs::path built = cached_build(box.path().string(), [&](const fs::path& folder) {
      compiler.with(track_libraries(folder))
          .run({box.path("main.c"), box.path("code.o"), "-o", folder / "main"});
    });
    CHECK(std::to_string(box.run({built / "main"}).exit_code) == code);
  }
}
