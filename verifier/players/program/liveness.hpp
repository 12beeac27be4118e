// Which of a function's registers and spill slots will be read again, by backward data flow over
// GCC's assembly. Whatever is not understood counts as a read.
#pragma once

#include <bitset>
#include <map>
#include <set>
#include <span>
#include <string>

#include "verifier/players/program/assembly.hpp"

namespace kinghunt {

// The labels that control can reach other than by a direct jump.
struct TakenLabels {
  explicit TakenLabels(std::span<const AssemblyLine> file);

  std::set<std::string_view> by_jump;  // From a switch's table, or a computed goto.
  std::set<std::string_view> by_call;  // Landing pads of exceptions.
};

// The function must keep a frame pointer, save its registers on entry and have no cold part, and
// -fverbose-asm must mark its spill slots, whose addresses a program can never take.
class Liveness {
 public:
  Liveness(std::span<const AssemblyLine> function, const TakenLabels& taken);

  // Instructions that zero all that is dead before a line. They change the flags.
  [[nodiscard]] std::string erase_dead(std::size_t line) const;

 private:
  // The callee-saved registers, and then the spill slots byte by byte.
  using Places = std::bitset<512>;

  struct Effect {
    Places reads;
    Places overwrites;
  };

  void find_places();
  [[nodiscard]] Places slot(int offset, int size) const;
  [[nodiscard]] Effect effect_of(const AssemblyLine& line) const;
  [[nodiscard]] Places live_after(std::size_t at, const TakenLabels& taken) const;

  std::span<const AssemblyLine> function_;
  std::map<std::string_view, std::size_t> labels_;
  std::map<int, std::size_t> spilled_bytes_;  // Offset from the frame pointer -> place.
  Places owned_;                              // A register that was not saved is the caller's.
  std::vector<Places> live_before_;
};

}  // namespace kinghunt
