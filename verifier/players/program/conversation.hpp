// The contest's protocol, spoken with a machine.
#pragma once

#include <functional>
#include <optional>

#include "verifier/players/program/x86/machine.hpp"
#include "verifier/referee/protocol.hpp"

namespace kinghunt {

// What came of one line of input.
struct Exchange {
  bool used_marks = false;         // Then the rest means nothing.
  std::optional<Failure> failure;  // It made no move.
  Move move{};
  bool is_legal = false;
  // The move is legal and the game goes on. The program then waits in a read, or else it is
  // bound to fail its next move.
  bool goes_on = false;
  std::optional<Failure> next_failure;
};

class Conversation {
 public:
  explicit Conversation(x86::Machine& machine) : machine_(machine) {}

  // Runs the program up to its first read. Tells how it will fail if it does not get there.
  std::optional<Failure> start_up(const StopToken& stop);

  // The machine waits in a read. It is not run past a move that ends the game.
  Exchange tell_start(const Board& start);
  Exchange tell_reply(Square step, const Position& position);
  // After a move that has ended the game: tells it so, and lets it run to its end.
  void tell_end();

  // Called before a use of marked bytes. It may clear the marks and return true, to go on.
  std::function<bool()> on_marks;
  // Called as the last byte of a move is written.
  std::function<void(Move)> on_move;

 private:
  static constexpr std::size_t KNOWN_OUTPUTS = 1 << 12;
  // The whole of an output that held a move.
  struct KnownOutput {
    std::string text;
    Move move;
    std::size_t unread;
  };

  x86::Halt run();
  MoveReader::Heard hear(MoveReader& reader, std::string_view& unread, Move& move);
  Exchange exchange(std::initializer_list<int> numbers, const Position& position);
  void run_to_read(std::string_view unread, Exchange& exchange);

  x86::Machine& machine_;
  std::array<char, 8 * 4> line_{};
  std::vector<KnownOutput> known_outputs_{KNOWN_OUTPUTS};  // By hash.
};

}  // namespace kinghunt
