// One copy of a program, which runs on a private stack in the thread that made it.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "reports/game.hpp"
#include "verifier/players/program/embedded/mailbox.hpp"
#include "verifier/players/program/listener.hpp"
#include "verifier/players/program/loader.hpp"
#include "verifier/players/program/memo.hpp"
#include "verifier/players/program/memory.hpp"
#include "verifier/system/guard.hpp"
#include "verifier/system/stop.hpp"

namespace kinghunt {

// All that decides what a program does next. It makes sense only to the instance that saved it.
struct Snapshot {
  std::vector<Patch> changes;
  Offset stack_pointer = 0;  // The registers are on the stack.
  int error_number = 0;      // errno
  // If the program has ended instead of waiting, how it fails if it is asked for another move.
  std::optional<Failure> ending;

  bool operator==(const Snapshot&) const = default;
};

struct ProgramTurn {
  Position position{};
  Square input{};
  const ProgramTurn* previous = nullptr;
  Response decision{};
  bool ran_ahead = false;  // It printed more than the move.
  StateKey key{};          // Set by the player.
  Snapshot snapshot;
};

class Instance {
 public:
  // Runs the program up to its first read. Throws Uncaptured, and requests a stop once the process
  // has outgrown `memory_limit`, as does `play`.
  Instance(ProgramImage image, std::uint64_t memory_limit, StopSource stop);

  // Gives each turn's input to the program as their one previous turn left it, or as it was at its
  // first read, and lets it run until it waits again or ends. Returns how many turns it has
  // answered.
  std::size_t play(std::span<ProgramTurn> turns);

  // The same in every instance.
  StateKey key(const Snapshot& snapshot, const Position& position);

 private:
  inline void* resume(void* stopped, int seconds);
  inline void answer(const Snapshot& from, bool is_first, ProgramTurn& turn);
  inline void listen(ProgramTurn& turn);
  void end(ProgramTurn& turn, const std::optional<Death>& death);
  [[nodiscard]] Failure ending(const std::optional<Death>& death) const;
  inline void save(void* stopped, Snapshot& to);
  void check_memory() const;

  std::uint64_t memory_limit_;
  StopSource stop_;
  Window window_;
  LoadedProgram program_;
  Memory memory_;
  Mailbox& mailbox_;
  Listener listener_;
  Snapshot first_read_;
  std::vector<std::uint64_t> hashed_;
};

}  // namespace kinghunt
