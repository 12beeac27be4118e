// One copy of a program, which runs on a private stack in the thread that made it.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "reports/game.hpp"
#include "verifier/players/program/embedded/mailbox.hpp"
#include "verifier/players/program/loader.hpp"
#include "verifier/players/program/memo.hpp"
#include "verifier/players/program/memory.hpp"
#include "verifier/system/guard.hpp"

namespace kinghunt {

// All that decides what a program does next. It makes sense only to the instance that saved it.
struct Snapshot {
  std::vector<Patch> changes;
  Offset stack_pointer = 0;  // The registers are on the stack.
  int error_number = 0;      // errno
  // If the program has ended instead of waiting, how it fails if it is asked for another move.
  std::optional<Failure> ending;
};

class Instance {
 public:
  // Runs the program up to its first read. Throws Uncaptured, as does `run`.
  explicit Instance(std::string_view object);

  [[nodiscard]] const Snapshot& first_read() const { return first_read_; }

  // Gives a line of numbers to the program as it was at `from`, and lets it run until it waits
  // again or ends. Returns what reached the output pipe.
  std::string_view run(const Snapshot& from, std::span<const int> line, Snapshot& to);

  // The same in every instance.
  StateKey key(const Snapshot& snapshot, const Position& position);

 private:
  inline std::optional<Death> resume(void*& stopped, int seconds = HANG_SECONDS);
  [[nodiscard]] std::optional<Failure> ending(const std::optional<Death>& death) const;

  void save(void* stopped, Snapshot& to);

  Window window_;
  LoadedProgram program_;
  Memory memory_;
  Mailbox& mailbox_;
  int error_number_ = 0;
  Snapshot first_read_;
  std::vector<std::uint64_t> hashed_;
};

}  // namespace kinghunt
