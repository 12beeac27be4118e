// The judge's end of one game's protocol, over two descriptors that the caller owns and polls.
#pragma once

#include <string>

#include "verifier/referee/protocol.hpp"
#include "verifier/referee/referee.hpp"

namespace kinghunt {

class PipeConversation {
 public:
  PipeConversation(int from_solution, int to_solution) : from_(from_solution), to_(to_solution) {}

  // All lines of the longest game fit the smallest pipe, so these never block. Nor do they fail if
  // the solution has gone, as its output tells that. The caller must ignore SIGPIPE, or hold the
  // pipe's other end.
  void say_start(const Board& start);
  void say_reply(Square step);
  void say_end();
  [[nodiscard]] std::size_t bytes_said() const { return bytes_said_; }

  // The descriptor to poll; negative once the output has ended.
  [[nodiscard]] int output() const { return from_; }
  // Reads once. Call it when the output is readable.
  void receive();
  // Takes the output as ended, though a descendant of the solution may hold it open.
  void stop_receiving() { from_ = -1; }
  void discard_received() { unread_.clear(); }

  // The next move received, or the failure if something else was printed.
  std::optional<Answer> next_answer();
  // If a move is begun but not complete, the failure to report when no more of it will come.
  [[nodiscard]] std::optional<Answer> unfinished_move() const;

 private:
  void say(std::string_view line);

  int from_;
  int to_;
  std::size_t bytes_said_ = 0;
  std::string unread_;
  MoveReader reader_;
};

}  // namespace kinghunt
