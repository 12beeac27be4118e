#include "verifier/system/stop.hpp"

#include <thread>

#include "tests/support/catch.hpp"

using namespace kinghunt;

TEST_CASE("a stop reaches the sources below and no others", "[stop]") {
  const StopSource process;
  const StopSource run(process.token());
  const StopSource other_run(process.token());
  const StopToken phase = StopSource(run.token()).token();
  run.request("first");
  run.request("second");
  CHECK_THROWS_WITH(phase.throw_if_requested(), "first");
  CHECK(StopSource(run.token()).token().requested());
  CHECK(!process.token().requested());
  CHECK(!other_run.token().requested());
}

TEST_CASE("a phase's deadline leaves its run going", "[stop]") {
  const StopSource run({}, 1e9);
  const StopSource phase(run.token(), 0.001);
  while (!phase.token().requested()) std::this_thread::yield();
  CHECK_THROWS_WITH(phase.token().throw_if_requested(), "the time limit was reached");
  CHECK(!run.token().requested());
}

TEST_CASE("a source that is made while its parent stops is stopped too", "[stop]") {
  for (int round = 0; round < 200; ++round) {
    const StopSource parent;
    std::thread stopper([&] { parent.request("enough"); });
    const StopSource child(parent.token());
    stopper.join();
    REQUIRE(child.token().requested());
  }
}
