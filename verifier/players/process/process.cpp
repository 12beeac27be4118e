#include "verifier/players/process/process.hpp"

#include <atomic>
#include <iostream>

#include "verifier/players/process/solution_process.hpp"

namespace kinghunt {
namespace {

using namespace std::chrono_literals;

constexpr std::chrono::milliseconds LONGEST_EXIT_TIME = 500ms;
constexpr std::chrono::milliseconds SHORTEST_EXIT_TIME = 2ms;

class ProcessContestant : public Contestant {
 public:
  ProcessContestant(Command command, Lifetime lifetime, StopToken stop)
      : command_(std::move(command)), lifetime_(lifetime), stop_(std::move(stop)) {}

  Answer begin(const Board& start) override {
    if (!process_) process_.emplace(command_, lifetime_);
    process_->begin_game(start);
    Answer answer = await_move();
    if (lifetime_ == Lifetime::FORK_SERVER) stop_ = {};
    return answer;
  }

  Answer reply(Square step) override {
    if (!process_) throw std::logic_error("no game is on");
    process_->reply(step);
    return await_move();
  }

  // A solution that ignores "0 0" is given less and less time, so that it cannot slow a hunt.
  void end() override {
    if (!process_) return;
    const bool ended = process_->end_game(exit_time_);
    static std::atomic_flag warned;
    if (!ended && has_moved_ && lifetime_ == Lifetime::ONE_GAME &&
        exit_time_ == LONGEST_EXIT_TIME && !warned.test_and_set()) {
      std::cerr << "warning: the solution did not exit on \"0 0\", and a judge would wait for it\n";
    }
    exit_time_ = ended ? LONGEST_EXIT_TIME : std::max(exit_time_ / 2, SHORTEST_EXIT_TIME);
    if (!ended || !process_->can_play_again()) process_.reset();
  }

 private:
  Answer await_move() try {
    has_moved_ = false;
    Answer answer = process_->await_move(stop_);
    has_moved_ = !answer.failure;
    return answer;
  } catch (...) {
    end();
    throw;
  }

  Command command_;
  Lifetime lifetime_;
  StopToken stop_;
  std::optional<SolutionProcess> process_;
  bool has_moved_ = false;  // In answer to the last line.
  std::chrono::milliseconds exit_time_ = LONGEST_EXIT_TIME;
};

}  // namespace

std::unique_ptr<Contestant> process_contestant(Command command, StopToken stop) {
  return std::make_unique<ProcessContestant>(std::move(command), Lifetime::ONE_GAME,
                                             std::move(stop));
}

std::unique_ptr<Contestant> resident_contestant(Command command, StopToken stop) {
  return std::make_unique<ProcessContestant>(std::move(command), Lifetime::RESIDENT,
                                             std::move(stop));
}

std::unique_ptr<Contestant> fork_server_contestant(Command command, StopToken stop) {
  command.insert(command.begin(), {"env", "KINGHUNT_FORK_SERVER=1"});
  return std::make_unique<ProcessContestant>(std::move(command), Lifetime::FORK_SERVER,
                                             std::move(stop));
}

}  // namespace kinghunt
