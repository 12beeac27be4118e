// The judging of a solution that does not move.
#include "verifier/players/process/watchdog.hpp"

#include "tests/support/catch.hpp"

namespace kinghunt {
namespace {

// Checks an unchanging process until the verdict.
std::pair<Answer, std::chrono::milliseconds> wait_out(Activity activity, double load = 0,
                                                      bool starting_up = false) {
  Watchdog watchdog;
  for (int checks = 1; checks < 100'000; ++checks) {
    activity.processor_seconds += load * 0.02;
    if (const auto verdict = watchdog.check(activity, starting_up)) {
      return {*verdict, checks * Watchdog::PERIOD};
    }
  }
  return {};
}

}  // namespace

TEST_CASE("a silent solution is judged by what it does, not by the time of day", "[hunt]") {
  using namespace std::chrono_literals;
  const auto [deadlock, at_once] = wait_out({.reads_input = true});
  CHECK(deadlock.failure == Failure::PROTOCOL);
  CHECK(at_once < 200ms);

  const auto [with_timers, later] = wait_out({.reads_input = true, .may_wake = true});
  CHECK(with_timers.failure == Failure::PROTOCOL);
  CHECK(later > 3s);

  CHECK_THAT(wait_out({.may_wake = true}).first.cause, Containing("slept"));
  CHECK(wait_out({.resident_bytes = 3ULL << 30, .works = true}).first.failure == Failure::CRASH);

  CHECK_FALSE(wait_out({.works = true, .reads_input = true}).first.failure);
  const auto [starved, eventually] = wait_out({.works = true}, 0.01);
  CHECK(starved.failure == Failure::HANG);
  CHECK(eventually > 290s);
  CHECK(wait_out({.works = true}, 1, true).second > 9s);
  // A resident runner has computed for long before this game.
  CHECK(wait_out({.processor_seconds = 500, .works = true}, 1, true).second > 9s);
}

}  // namespace kinghunt
