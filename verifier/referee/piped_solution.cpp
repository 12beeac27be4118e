#include "verifier/referee/piped_solution.hpp"

#include <fmt/format.h>
#include <poll.h>
#include <unistd.h>

#include <system_error>

#include "reports/notation.hpp"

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
  say(to_text(start) + '\n');
  return listen();
}

Answer PipedSolution::reply(Square step) {
  say(fmt::format("{} {}\n", step.x, step.y));
  return listen();
}

void PipedSolution::end() { say("0 0\n"); }

// All lines of the longest game fit the smallest pipe, so this cannot block. If the solution has
// gone, its output tells.
void PipedSolution::say(const std::string& line) const {
  if (write(to_, line.data(), line.size()) < 0 && errno != EPIPE) {
    throw std::system_error(errno, std::generic_category(), "cannot write to the solution");
  }
}

Answer PipedSolution::listen() {
  const Clock::time_point deadline = Clock::now() + patience_;
  while (reader_.read(unread_) == MoveReader::Heard::NOTHING_YET) {
    if (!readable_by(from_, deadline)) {
      if (reader_.mid_move()) return reader_.unfinished();
      return Answer::failed(
          Failure::HANG,
          fmt::format("no move came in {} s; does the solution flush?", patience_.count()));
    }
    const ssize_t size = read(from_, block_.data(), block_.size());
    if (size < 0) {
      throw std::system_error(errno, std::generic_category(), "cannot read from the solution");
    }
    if (size == 0) {
      if (reader_.finish() != MoveReader::Heard::NOTHING_YET) break;
      return Answer::failed(Failure::PROTOCOL, "the solution's output ended where a move was due");
    }
    unread_ = {block_.data(), static_cast<std::size_t>(size)};
  }
  return reader_.answer();
}

}  // namespace kinghunt
