#include "verifier/players/process/solution_process.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <boost/algorithm/string/split.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <utility>

#include "reports/input_error.hpp"
#include "verifier/players/process/watchdog.hpp"
#include "verifier/system/guard.hpp"

namespace kinghunt {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;
using Block = std::array<char, 1 << 16>;  // All that a pipe holds.

constexpr std::size_t STDERR_TAIL_BYTES = 300;
constexpr std::size_t MAX_STDERR_MEBIBYTES_PER_MOVE = 64;
constexpr auto MAX_WALL_TIME_PER_MOVE = 10min;

int checked(int returned, const char* what) {
  if (returned < 0) throw std::system_error(errno, std::generic_category(), what);
  return returned;
}

Pipe error_channel(Lifetime lifetime) {
  Pipe channel;
  if (lifetime == Lifetime::ONE_GAME) return channel;
  std::array<int, 2> ends{};
  checked(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()),
          "cannot create a socket");
  channel.reading = Descriptor(ends[0]);
  channel.writing = Descriptor(ends[1]);
  return channel;
}

std::size_t bytes_in(const Pipe& pipe) {
  int bytes = 0;
  checked(ioctl(pipe.reading.get(), FIONREAD, &bytes), "cannot look into a pipe");
  return static_cast<std::size_t>(bytes);
}

void discard_content(const Pipe& pipe) {
  Block block;
  if (bytes_in(pipe) == 0) return;
  checked(static_cast<int>(read(pipe.reading.get(), block.data(), block.size())),
          "cannot empty a pipe");
}

}  // namespace

SolutionProcess::SolutionProcess(const Command& command, Lifetime lifetime)
    : lifetime_(lifetime),
      err_(error_channel(lifetime)),
      child_(command, {in_.reading.get(), out_.writing.get(), err_.writing.get()}),
      conversation_(out_.reading.get(), in_.writing.get()) {
  out_.writing = Descriptor();
  err_.writing = Descriptor();
}

void SolutionProcess::begin_game(const Board& start) {
  if (std::exchange(has_ended_game_, false)) {
    // The last game's input had to end. A pipe that is opened again has a writer again.
    const std::string input = fmt::format("/proc/self/fd/{}", in_.reading.get());
    in_.writing =
        Descriptor(checked(open(input.c_str(), O_WRONLY | O_CLOEXEC), "cannot reopen a pipe"));
    discard_content(in_);
    discard_content(out_);
    conversation_ = PipeConversation(out_.reading.get(), in_.writing.get());
  }
  conversation_.say_start(start);
  // If the runner has gone, the wait for its move tells.
  if (lifetime_ != Lifetime::ONE_GAME) send(err_.reading.get(), "g", 1, MSG_NOSIGNAL);
}

Answer SolutionProcess::await_move(const StopToken& stop) {
  stop.throw_if_requested();
  error_bytes_ = 0;
  Watchdog watchdog;
  const Clock::time_point asked = Clock::now();
  for (Clock::time_point checked_at = asked;;) {
    if (const std::optional<Answer> answer = conversation_.next_answer()) return *answer;
    if (has_ended_game_) return after_exit(0);
    if (error_bytes_ > MAX_STDERR_MEBIBYTES_PER_MOVE << 20) {
      return Answer::failed(
          Failure::HANG, fmt::format("the solution floods standard error: over {} MiB and no move",
                                     MAX_STDERR_MEBIBYTES_PER_MOVE));
    }
    const bool closed = conversation_.output() < 0;
    receive(closed ? 1ms : Watchdog::PERIOD);
    if (!closed && Clock::now() - checked_at < Watchdog::PERIOD) continue;
    if (const std::optional<int> status = child_.wait(0ms)) {
      receive(0ms);
      conversation_.stop_receiving();
      return after_exit(*status);
    }
    if (Clock::now() - checked_at < Watchdog::PERIOD) continue;

    stop.throw_if_requested();
    if (Clock::now() - asked > MAX_WALL_TIME_PER_MOVE) {
      throw Stopped("the machine is too busy to let the solution move");
    }
    const Activity activity = observe(child_.pid(), in_.reading.get());
    const bool starting_up = has_read_nothing();
    if (lifetime_ == Lifetime::FORK_SERVER && starting_up && activity.works) watchdog = {};
    const std::optional<Answer> diagnosis = watchdog.check(activity, starting_up);
    if (diagnosis) return after_silence(*diagnosis);
    checked_at = Clock::now();
  }
}

bool SolutionProcess::end_game(std::chrono::milliseconds timeout) {
  conversation_.say_end();
  in_.writing = Descriptor();
  const auto has_ended = [this] { return has_ended_game_ || conversation_.output() < 0; };
  for (const auto deadline = Clock::now() + timeout; !has_ended() && Clock::now() < deadline;) {
    receive(std::min(timeout, Watchdog::PERIOD));
    conversation_.discard_received();
  }
  return has_ended();
}

// Takes what either stream holds, waiting for it if need be.
void SolutionProcess::receive(std::chrono::milliseconds timeout) {
  // The runner's report is polled first, so that all the output before it is seen with it.
  std::array<pollfd, 2> streams = {
      {{err_.reading.get(), POLLIN, 0}, {conversation_.output(), POLLIN, 0}}};
  if (poll(streams.data(), streams.size(), static_cast<int>(timeout.count())) <= 0) return;
  if (streams[1].revents != 0) conversation_.receive();
  if (streams[0].revents == 0) return;

  Block block;
  const ssize_t size = read(err_.reading.get(), block.data(), block.size());
  if (size <= 0) {
    err_.reading = Descriptor();
    return;
  }
  const std::string_view text(block.data(), static_cast<std::size_t>(size));
  if (lifetime_ != Lifetime::ONE_GAME && text.ends_with('\0')) has_ended_game_ = true;
  error_bytes_ += text.size();
  errors_ += text;
  errors_.erase(0, errors_.size() - std::min(errors_.size(), STDERR_TAIL_BYTES + 1));
}

bool SolutionProcess::has_read_nothing() const {
  return bytes_in(in_) == conversation_.bytes_said();
}

Answer SolutionProcess::after_silence(Answer diagnosis) {
  receive(0ms);
  if (const std::optional<Answer> answer = conversation_.next_answer()) return *answer;
  if (diagnosis.failure == Failure::CRASH) return diagnosis;
  if (conversation_.output() < 0) {
    return Answer::failed(Failure::PROTOCOL, "the solution closed its output in mid-game");
  }
  const std::optional<Answer> half_move = conversation_.unfinished_move();
  if (diagnosis.failure == Failure::PROTOCOL && half_move) {
    diagnosis.cause = half_move->cause +
                      ", and waits for input: end each move with a newline and flush the output";
  }
  return diagnosis;
}

Answer SolutionProcess::after_exit(int status) {
  if (const std::optional<Answer> answer = conversation_.next_answer()) return *answer;
  if (status == 0) {
    return conversation_.unfinished_move().value_or(Answer::failed(
        Failure::PROTOCOL, "the solution exited before the game was over" + stderr_tail()));
  }
  // A shell's codes for a command that it could not start.
  if ((status == 126 || status == 127) && has_read_nothing()) {
    throw InputError(fmt::format("cannot run the solution: exit code {}{}", status, stderr_tail()));
  }
  const bool signalled = 128 < status && status < 128 + 32;
  return Answer::failed(Failure::CRASH, fmt::format("the solution crashed with {}{}",
                                                    signalled ? describe_signal(status - 128)
                                                              : fmt::format("exit code {}", status),
                                                    stderr_tail()));
}

std::string SolutionProcess::stderr_tail() const {
  if (lifetime_ != Lifetime::ONE_GAME) return "";
  std::vector<std::string> lines;
  boost::split(lines, errors_, [](char c) { return c == '\n'; });
  for (std::string& line : lines) boost::trim(line);
  // Python underlines parts of a traceback.
  std::erase_if(lines,
                [](const std::string& line) { return line.find_first_not_of("^~") == line.npos; });
  if (lines.empty()) return "";
  if (errors_.size() > STDERR_TAIL_BYTES && lines.size() > 1) lines.erase(lines.begin());
  return fmt::format("; its standard error ends {:?}", fmt::to_string(fmt::join(lines, " | ")));
}

}  // namespace kinghunt
