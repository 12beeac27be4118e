// A solution that a judge has started, of which we hold only the two pipes.
#pragma once

#include <chrono>
#include <string>

#include "verifier/referee/protocol.hpp"
#include "verifier/referee/referee.hpp"

namespace kinghunt {

// Plays one game. The caller must ignore SIGPIPE.
class PipedSolution : public Contestant {
 public:
  PipedSolution(int from_solution, int to_solution, std::chrono::seconds patience_per_move)
      : from_(from_solution), to_(to_solution), patience_(patience_per_move) {}

  Answer begin(const Board& start) override;
  Answer reply(Square step) override;
  void end() override;

 private:
  void say(const std::string& line) const;
  Answer listen();

  int from_;
  int to_;
  std::chrono::seconds patience_;
  MoveReader reader_;
  std::array<char, 4096> block_{};
  std::string_view unread_;  // Of the block.
};

}  // namespace kinghunt
