// One run of a solution's command: its pipes, and the diagnosis when no move comes.
#pragma once

#include "verifier/referee/pipe_conversation.hpp"
#include "verifier/system/child.hpp"

namespace kinghunt {

enum class Lifetime {
  ONE_GAME,
  // The command is a runner that plays game after game. Its standard error is a socket, on which it
  // is sent a byte to begin a game and sends a zero byte when the solution has ended.
  RESIDENT,
  FORK_SERVER  // Resident too, and its start-up may take any time.
};

class SolutionProcess {
 public:
  SolutionProcess(const Command& command, Lifetime lifetime);

  void begin_game(const Board& start);
  void reply(Square step) { conversation_.say_reply(step); }
  Answer await_move(const StopToken& stop);
  // Says "0 0" and ends the input. Returns whether the solution ended within the timeout.
  bool end_game(std::chrono::milliseconds timeout);

  [[nodiscard]] bool can_play_again() const {
    return has_ended_game_ && conversation_.output() >= 0;
  }

 private:
  void receive(std::chrono::milliseconds timeout);
  [[nodiscard]] bool has_read_nothing() const;
  Answer after_silence(Answer diagnosis);
  Answer after_exit(int status);
  [[nodiscard]] std::string stderr_tail() const;

  Lifetime lifetime_;
  Pipe in_;
  Pipe out_;
  Pipe err_;
  Child child_;
  PipeConversation conversation_;
  std::string errors_;           // Only the tail.
  std::size_t error_bytes_ = 0;  // During this move.
  bool has_ended_game_ = false;  // As a resident runner has reported.
};

}  // namespace kinghunt
