// Answers a program's system calls as Linux would, were the standard files three pipes.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "verifier/players/program/x86/address_space.hpp"

namespace kinghunt::x86 {

// Why the machine has stopped.
enum class Halt {
  NONE,    // It runs on.
  READS,   // It waits for input, and the pipe is empty.
  WRITES,  // It has added to its output, and can go on.
  EXITS,   // With status 0.
  CRASHES,
  HANGS,
  USES_MARKS  // It would use marked bytes next.
};

// What a program gets when it asks about the clock, for random bytes or for a file.
enum class Surroundings {
  UNKNOWN,  // Marked bytes, or a Refusal.
  FIXED     // Zeros, and no files. That is good for finding faults, and proves nothing.
};

class Kernel {
 public:
  Kernel(AddressSpace& space, const Executable& executable, Surroundings surroundings);

  // Lays out the stack as execve does.
  void start_process();
  // The C library has started. From now on argv, envp and the limits are unknown.
  void enter_own_code();

  // Carries out the call that the registers ask for. After READS and USES_MARKS nothing is done,
  // and the call can be tried again.
  Halt call();

  std::string_view input;  // What the pipe holds.
  std::string output;
  std::vector<std::span<Mark>> used_marks;  // After USES_MARKS.
  Address fs_base = 0;

 private:
  [[nodiscard]] bool is_starting_c_library() const;
  [[nodiscard]] bool is_random_device(std::uint64_t file) const;
  bool uses_marks(Mark* marks, std::uint64_t size);
  bool uses_marks(GeneralRegister name, std::uint64_t size);
  Halt call_other(std::uint32_t number);
  Halt answer(std::int64_t result);
  Halt answer_unknown(Mark source);
  Halt fill_unknown(Address address, std::uint64_t size, Mark source, std::int64_t result = 0);
  Halt read(std::uint64_t file, Address buffer, std::uint64_t size);
  Halt write(std::uint64_t file, std::span<const Range> pieces);
  Halt write_pieces(std::uint64_t file, Address list, std::uint64_t count);
  Halt look_up(Address path, bool opens);
  Halt describe_pipe(std::uint64_t file, Address status);
  Halt map(std::uint64_t size, std::uint64_t protection, std::uint64_t flags);
  Halt move_break(Address wanted);
  Halt tell_limit(Address limit);

  AddressSpace& space_;
  const Executable& executable_;
  Surroundings surroundings_;
  Address arguments_ = 0;
  Address break_;
  // In a certified submission, the prelude's two buffers, and otherwise 0. The proof covers other
  // orientations only if all input and output goes through them.
  Address prelude_input_;
  Address prelude_output_;
  bool library_has_started_ = false;
  bool is_finding_time_zone_ = false;
};

}  // namespace kinghunt::x86
