#include "verifier/players/process/watchdog.hpp"

#include <fmt/format.h>

#include <utility>

namespace kinghunt {
namespace {

using namespace std::chrono_literals;

constexpr int START_UP_SECONDS = 10;  // Both are processor time.
constexpr int MOVE_SECONDS = 3;
constexpr auto MAX_ASLEEP = 10s;
constexpr std::uint64_t MAX_GIBIBYTES = 2;

// A solution whose threads all wait for pipes or children is stuck at once. If any has a timer, as
// in the JVM, it may yet answer while another thread reads.
constexpr int DEADLOCKED_CHECKS = 3;
constexpr auto MAX_READING = 3s;

}  // namespace

std::optional<Answer> Watchdog::check(const Activity& now, bool starting_up) {
  if (now.resident_bytes > MAX_GIBIBYTES << 30) {
    return Answer::failed(Failure::CRASH,
                          fmt::format("the solution uses over {} GiB of memory", MAX_GIBIBYTES));
  }

  // Start-up and the move itself each have their own allowance.
  if (!processor_seconds_before_ || starting_up != starting_up_)
    processor_seconds_before_ = now.processor_seconds;
  starting_up_ = starting_up;
  const double computed = now.processor_seconds - *processor_seconds_before_;
  if (starting_up && computed > START_UP_SECONDS) {
    return Answer::failed(
        Failure::HANG,
        fmt::format("the solution hangs: it computed for {} s without reading its input",
                    START_UP_SECONDS));
  }
  if (!starting_up && computed > MOVE_SECONDS) {
    return Answer::failed(
        Failure::HANG,
        fmt::format("the solution hangs: it computed for {} s without moving", MOVE_SECONDS));
  }

  // Threads are not all seen at one instant, so a deadlock also needs that none ran in between.
  const bool still = !now.works && std::exchange(switches_, now.switches) == now.switches;
  deadlocked_checks_ = still && now.reads_input && !now.may_wake ? deadlocked_checks_ + 1 : 0;
  if (!now.works) asleep_ += PERIOD;
  if (!now.works && now.reads_input) reading_ += PERIOD;
  if (deadlocked_checks_ == DEADLOCKED_CHECKS || reading_ > MAX_READING) {
    return Answer::failed(
        Failure::PROTOCOL,
        "the solution waits for input, but its move has not arrived: end each "
        "move with a newline and flush the output, and read no further than the line that was sent "
        "(as fread does, or a blank at the end of a scanf format)");
  }
  if (asleep_ > MAX_ASLEEP) {
    return Answer::failed(Failure::HANG,
                          fmt::format("the solution hangs: it slept for {} s without moving (if it "
                                      "has printed a move, it must flush the output)",
                                      MAX_ASLEEP.count()));
  }
  return std::nullopt;
}

}  // namespace kinghunt
