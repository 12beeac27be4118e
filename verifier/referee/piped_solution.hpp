// A solution that a judge has started, of which we hold only the two pipes.
#pragma once

#include <chrono>

#include "verifier/referee/pipe_conversation.hpp"

namespace kinghunt {

// Plays one game. The caller must ignore SIGPIPE.
class PipedSolution : public Contestant {
 public:
  PipedSolution(int from_solution, int to_solution, std::chrono::seconds timeout_per_move)
      : conversation_(from_solution, to_solution), timeout_(timeout_per_move) {}

  Answer begin(const Board& start) override;
  Answer reply(Square step) override;
  void end() override { conversation_.say_end(); }

 private:
  Answer await_move();

  PipeConversation conversation_;
  std::chrono::seconds timeout_;
};

}  // namespace kinghunt
