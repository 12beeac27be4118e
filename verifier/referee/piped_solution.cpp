#include "verifier/referee/piped_solution.hpp"

#include <fmt/format.h>
#include <poll.h>

namespace kinghunt {
namespace {

using Clock = std::chrono::steady_clock;

bool readable_by(int fd, Clock::time_point deadline) {
  const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now());
  pollfd watched{fd, POLLIN, 0};
  return left.count() > 0 && poll(&watched, 1, static_cast<int>(left.count())) != 0;
}

}  // namespace

Answer PipedSolution::begin(const Board& start) {
  conversation_.say_start(start);
  return await_move();
}

Answer PipedSolution::reply(Square step) {
  conversation_.say_reply(step);
  return await_move();
}

Answer PipedSolution::await_move() {
  const Clock::time_point deadline = Clock::now() + timeout_;
  for (;; conversation_.receive()) {
    if (const std::optional<Answer> answer = conversation_.next_answer()) return *answer;
    if (conversation_.output() < 0) {
      return conversation_.unfinished_move().value_or(
          Answer::failed(Failure::PROTOCOL, "the solution's output ended where a move was due"));
    }
    if (!readable_by(conversation_.output(), deadline)) {
      return conversation_.unfinished_move().value_or(Answer::failed(
          Failure::HANG,
          fmt::format("no move came in {} s; does the solution flush?", timeout_.count())));
    }
  }
}

}  // namespace kinghunt
