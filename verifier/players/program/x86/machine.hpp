// Runs one copy of a program, with marks, until it needs the verifier.
#pragma once

#include <functional>
#include <memory>
#include <unordered_map>

#include "verifier/players/program/x86/code_cache.hpp"
#include "verifier/players/program/x86/kernel.hpp"
#include "verifier/players/program/x86/propagation.hpp"
#include "verifier/players/program/x86/x87.hpp"
#include "verifier/system/guard.hpp"

namespace kinghunt::x86 {

// The stack had to grow. The machine's state is lost, and the move must be played again.
struct StackGrew {};

class Machine {
 public:
  // The program stands at its first instruction.
  Machine(const Executable& executable, Surroundings surroundings);

  // Throws Refusal, StackGrew or Stopped.
  Halt run();

  // Gives the next runs `seconds` of processor time together. They heed `stop`, if given.
  void start_clock(int seconds, const StopToken* stop = nullptr);
  // Puts the machine back at a read. The caller restores the memory and the registers.
  void wait_at(Address read, Control control);
  // Ends start-up: see AddressSpace::record_writes.
  void record_writes();
  void forget_code();

  AddressSpace space;
  Kernel kernel;
  Address pc;
  // Called when a branch in the program's own code first goes a certain way, and for each block of
  // that code before it first runs. Either may be called again for the same.
  std::function<void(Address from, Address to)> on_branch = [](Address, Address) {};
  std::function<void(Range)> on_block = [](Range) {};

 private:
  [[nodiscard]] std::uint16_t find_marked_registers() const;
  Halt run_translated(Exit*& exit);
  Halt explain(const Death& death);
  Halt handle(Exit& exit);
  Halt finish_instruction(const Exit& exit);
  Halt follow(Exit& exit);
  Halt call_kernel();
  Halt meet_marks(const Instruction& instruction);
  Halt interpret(const Instruction& instruction);
  Halt repeat(const Instruction& instruction);
  Halt index_bits(const Instruction& instruction);
  Halt describe_processor(const Instruction& instruction);
  Halt check_stack(Address changed_at);
  void note_block(const Block& block);
  [[nodiscard]] bool is_out_of_time();

  const Instruction& instruction_at(Address address);
  [[nodiscard]] Address address_of(const Operand& place) const;
  [[nodiscard]] Address operand_address(const Instruction& instruction) const;
  [[nodiscard]] Bytes bytes_of(Place place, Address operand) const;
  bool uses_marks(std::span<const Place> places, Address operand);
  [[nodiscard]] bool is_worth_propagating(const Instruction& instruction,
                                          std::span<const Place> inputs, Address operand) const;
  bool uses_labels(std::span<const Place> places, Address operand);

  const Executable& executable_;
  Surroundings surroundings_;
  Context& context_ = space.context();
  Disassembly disassembly_{executable_};
  std::unordered_map<Address, Instruction> instructions_;
  std::unique_ptr<CodeCache> cache_;
  Entry::Mode mode_ = Entry::CHECK;
  const std::uint8_t* linked_code_ = nullptr;  // If set, the run goes on there and not at `pc`.
  // If set, the general registers that may have marks.
  std::optional<std::uint16_t> marked_;
  bool at_system_call_ = false;
  Address read_with_dead_flags_ = 0;
  X87 x87_;
  int seconds_ = 1;
  const StopToken* stop_ = nullptr;
  std::uint64_t exits_ = 0;  // Since the clock was started.
  double deadline_ = 0;
};

}  // namespace kinghunt::x86
