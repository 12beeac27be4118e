#include "verifier/players/process/process.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <boost/algorithm/string/split.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <iostream>

#include "reports/input_error.hpp"
#include "reports/notation.hpp"
#include "verifier/players/process/patience.hpp"
#include "verifier/referee/protocol.hpp"
#include "verifier/system/guard.hpp"
#include "verifier/system/stop.hpp"

namespace kinghunt {
namespace {

using namespace std::chrono_literals;
using std::chrono::milliseconds;
using Clock = std::chrono::steady_clock;
using Heard = MoveReader::Heard;

constexpr std::size_t STDERR_TAIL_BYTES = 300;
constexpr std::size_t MAX_STDERR_MEBIBYTES_PER_MOVE = 64;
constexpr auto MAX_WALL_TIME_PER_MOVE = 10min;
constexpr milliseconds LONGEST_FAREWELL = 500ms;
constexpr milliseconds SHORTEST_FAREWELL = 2ms;

// One run of the command, for one game.
class Conversation {
 public:
  explicit Conversation(const Command& command)
      : child_(command, {in_.reading.get(), out_.writing.get(), err_.writing.get()}) {
    out_.writing = Descriptor();
    err_.writing = Descriptor();
    fcntl(in_.writing.get(), F_SETFL, O_NONBLOCK);
  }

  Answer ask(const std::string& line, const StopToken& stop) {
    say(line);
    error_bytes_ = 0;
    Patience patience;
    const Clock::time_point asked = Clock::now();
    for (Clock::time_point glanced = asked;;) {
      if (hear() != Heard::NOTHING_YET) return reader_.answer();
      if (error_bytes_ > MAX_STDERR_MEBIBYTES_PER_MOVE << 20) {
        return Answer::failed(
            Failure::HANG,
            fmt::format("the solution floods standard error: over {} MiB and no move",
                        MAX_STDERR_MEBIBYTES_PER_MOVE));
      }
      const bool closed = out_.reading.get() < 0;
      listen(closed ? 1ms : Patience::GLANCE_PERIOD);
      if (!closed && Clock::now() - glanced < Patience::GLANCE_PERIOD) continue;
      if (const std::optional<int> status = child_.wait(0ms)) return last_words(*status);
      if (Clock::now() - glanced < Patience::GLANCE_PERIOD) continue;

      stop.throw_if_requested();
      if (Clock::now() - asked > MAX_WALL_TIME_PER_MOVE) {
        throw Stopped("the machine is too busy to let the solution move");
      }
      const std::optional<Answer> verdict =
          patience.glance(observe(child_.pid(), in_.reading.get()), has_read_nothing());
      if (verdict) return unless_it_has_moved(*verdict);
      glanced = Clock::now();
    }
  }

  // Returns whether the solution ended in time.
  bool dismiss(milliseconds patience) {
    say("0 0\n");
    in_.writing = Descriptor();
    const Clock::time_point deadline = Clock::now() + patience;
    while (out_.reading.get() >= 0 && Clock::now() < deadline) {
      listen(std::min(patience, Patience::GLANCE_PERIOD));
      unread_.clear();
    }
    return out_.reading.get() < 0;
  }

 private:
  // A whole game fits in the pipe and we hold its other end, so a write neither waits nor breaks.
  void say(std::string_view line) {
    if (write(in_.writing.get(), line.data(), line.size()) == std::ssize(line)) {
      bytes_said_ += std::ssize(line);
    }
  }

  [[nodiscard]] bool has_read_nothing() const {
    int waiting = 0;
    return ioctl(in_.reading.get(), FIONREAD, &waiting) == 0 && waiting == bytes_said_;
  }

  // Takes what either stream holds, waiting for it if need be. A stream that has ended is closed.
  void listen(milliseconds patience) {
    std::array<pollfd, 2> streams = {
        {{out_.reading.get(), POLLIN, 0}, {err_.reading.get(), POLLIN, 0}}};
    if (poll(streams.data(), streams.size(), static_cast<int>(patience.count())) <= 0) return;
    if (streams[0].revents != 0) take(out_.reading, unread_);
    if (streams[1].revents != 0) error_bytes_ += take(err_.reading, errors_);
    errors_.erase(0, errors_.size() - std::min(errors_.size(), STDERR_TAIL_BYTES + 1));
  }

  static std::size_t take(Descriptor& stream, std::string& text) {
    std::array<char, 1 << 16> block;  // All that a pipe holds.
    const ssize_t size = read(stream.get(), block.data(), block.size());
    if (size == 0) stream = Descriptor();
    if (size <= 0) return 0;
    text.append(block.data(), static_cast<std::size_t>(size));
    return static_cast<std::size_t>(size);
  }

  Heard hear() {
    std::string_view rest = unread_;
    Heard heard = reader_.read(rest);
    unread_.erase(0, unread_.size() - rest.size());
    // Half a move is left for last_words, since a crash would explain it.
    if (heard == Heard::NOTHING_YET && out_.reading.get() < 0 &&
        MoveReader(reader_).finish() == Heard::MOVE) {
      heard = reader_.finish();
    }
    return heard;
  }

  Answer unless_it_has_moved(Answer verdict) {
    listen(0ms);
    if (hear() != Heard::NOTHING_YET) return reader_.answer();
    if (verdict.failure == Failure::CRASH) return verdict;
    if (out_.reading.get() < 0) {
      return Answer::failed(Failure::PROTOCOL, "the solution closed its output in mid-game");
    }
    if (verdict.failure == Failure::PROTOCOL && reader_.mid_move()) {
      verdict.cause = reader_.unfinished().cause +
                      ", and waits for input: end each move with a newline and flush the output";
    }
    return verdict;
  }

  Answer last_words(int status) {
    listen(0ms);
    out_.reading = Descriptor();
    if (hear() != Heard::NOTHING_YET) return reader_.answer();
    if (status == 0) {
      if (reader_.finish() != Heard::NOTHING_YET) return reader_.answer();
      return Answer::failed(Failure::PROTOCOL,
                            "the solution exited before the game was over" + stderr_tail());
    }
    // A shell's codes for a command that it could not start.
    if ((status == 126 || status == 127) && has_read_nothing()) {
      throw InputError(
          fmt::format("cannot run the solution: exit code {}{}", status, stderr_tail()));
    }
    const bool signalled = 128 < status && status < 128 + 32;
    return Answer::failed(
        Failure::CRASH,
        fmt::format("the solution crashed with {}{}",
                    signalled ? describe_signal(status - 128) : fmt::format("exit code {}", status),
                    stderr_tail()));
  }

  [[nodiscard]] std::string stderr_tail() const {
    std::vector<std::string> lines;
    boost::split(lines, errors_, [](char c) { return c == '\n'; });
    for (std::string& line : lines) boost::trim(line);
    // Python underlines parts of a traceback.
    std::erase_if(
        lines, [](const std::string& line) { return line.find_first_not_of("^~") == line.npos; });
    if (lines.empty()) return "";
    if (errors_.size() > STDERR_TAIL_BYTES && lines.size() > 1) lines.erase(lines.begin());
    return fmt::format("; its standard error ends {:?}", fmt::to_string(fmt::join(lines, " | ")));
  }

  Pipe in_;
  Pipe out_;
  Pipe err_;
  Child child_;
  std::ptrdiff_t bytes_said_ = 0;
  std::string unread_;
  std::string errors_;           // Only the tail.
  std::size_t error_bytes_ = 0;  // During this move.
  MoveReader reader_;
};

class Process : public Contestant {
 public:
  Process(Command command, StopToken stop) : command_(std::move(command)), stop_(std::move(stop)) {}

  Answer begin(const Board& start) override {
    conversation_.emplace(command_);
    return ask(to_text(start) + '\n');
  }

  Answer reply(Square step) override { return ask(fmt::format("{} {}\n", step.x, step.y)); }

  // A solution that ignores "0 0" is given less and less time, so that it cannot slow a hunt.
  void end() override {
    if (!conversation_) return;
    const bool left = conversation_->dismiss(farewell_);
    static std::atomic_flag warned;
    if (!left && has_moved_ && farewell_ == LONGEST_FAREWELL && !warned.test_and_set()) {
      std::cerr << "warning: the solution did not exit on \"0 0\", and a judge would wait for it\n";
    }
    farewell_ = left ? LONGEST_FAREWELL : std::max(farewell_ / 2, SHORTEST_FAREWELL);
    conversation_.reset();
  }

 private:
  Answer ask(const std::string& line) {
    has_moved_ = false;
    try {
      stop_.throw_if_requested();
      if (!conversation_) throw std::logic_error("no game is on");
      Answer answer = conversation_->ask(line, stop_);
      has_moved_ = !answer.failure;
      return answer;
    } catch (...) {
      end();
      throw;
    }
  }

  Command command_;
  StopToken stop_;
  std::optional<Conversation> conversation_;
  bool has_moved_ = false;  // In answer to the last line.
  milliseconds farewell_ = LONGEST_FAREWELL;
};

}  // namespace

std::unique_ptr<Contestant> process_contestant(Command command, StopToken stop) {
  return std::make_unique<Process>(std::move(command), std::move(stop));
}

}  // namespace kinghunt
