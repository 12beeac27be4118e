#include "verifier/players/program/x86/machine.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <ctime>
#include <utility>

#include "verifier/players/program/x86/host.hpp"
#include "verifier/players/program/x86/refusal.hpp"
#include "verifier/players/program/x86/unset_bits.hpp"

namespace kinghunt::x86 {
namespace {

using Role = Instruction::Role;

constexpr Address SYSCALL_BYTES = 2;
constexpr std::uint64_t EXITS_PER_CLOCK_READING = 256;

void set_gs(const std::uint8_t* base) {
  thread_local const std::uint8_t* current = nullptr;
  if (std::exchange(current, base) != base) syscall(SYS_arch_prctl, ARCH_SET_GS, base);
}

double thread_seconds() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) + 1e-9 * static_cast<double>(now.tv_nsec);
}

// These ask the surroundings without a system call.
bool reads_environment(std::string_view function) {
  return function == "__wrap_getenv" || function.ends_with("secure_getenv") ||
         function.ends_with("getauxval") || function.contains("_$$_GETENV") ||
         function.contains("_$$_FPGETENV") || function.contains("_$$_PARAMSTR");
}

}  // namespace

Machine::Machine(const Executable& executable, Surroundings surroundings)
    : space(executable),
      kernel(space, executable, surroundings),
      pc(executable.entry),
      executable_(executable),
      surroundings_(surroundings) {
  kernel.start_process();
  forget_code();
}

// A translation relies on the writes that were allowed when it was made.
void Machine::record_writes() {
  space.record_writes();
  forget_code();
}

void Machine::forget_code() {
  cache_ = std::make_unique<CodeCache>(executable_, space, kernel.fs_base, disassembly_,
                                       [this](const Block& block) { note_block(block); });
  x87_.unload();
  x87_.in_use = false;
  context_.uses_mxcsr = 0;
}

void Machine::note_block(const Block& block) {
  if (block.uses_avx) context_.uses_avx = 1;
  if (block.uses_mxcsr) context_.uses_mxcsr = 1;
  x87_.in_use = x87_.in_use || block.uses_x87;
  if (!executable_.is_own_code(block.source.begin)) return;
  kernel.enter_own_code();
  on_block(block.source);
}

void Machine::start_clock(int seconds, const StopToken* stop) {
  stop_ = stop;
  seconds_ = seconds;
  exits_ = 0;
}

// The guard times only one stretch of translated code, and a loop may have a system call in it.
bool Machine::is_out_of_time() {
  if (exits_ == EXITS_PER_CLOCK_READING) deadline_ = thread_seconds() + seconds_;
  return thread_seconds() > deadline_;
}

void Machine::wait_at(Address read, Control control) {
  pc = read;
  context_.control = control;
  x87_.reset(control.x87_control, control.x87_status);
  at_system_call_ = true;
  mode_ = Entry::CHECK;
  linked_code_ = nullptr;
  marked_.reset();
}

Halt Machine::run() try {
  set_gs(space.values(0));
  Halt halt = at_system_call_ ? call_kernel() : Halt::NONE;
  while (halt == Halt::NONE) {
    Exit* exit = nullptr;
    halt = run_translated(exit);
    if (halt != Halt::NONE) break;
    halt = handle(*exit);
    if (++exits_ % EXITS_PER_CLOCK_READING != 0) continue;
    if (stop_ != nullptr) stop_->throw_if_requested();
    if (is_out_of_time()) halt = Halt::HANGS;
  }
  x87_.unload();
  if (halt == Halt::READS) {
    if (!x87_.is_empty()) refuse("reads with numbers on the x87 stack");
    context_.control.x87_control = x87_.control();
    context_.control.x87_status = x87_.status();
    if (pc != read_with_dead_flags_ && disassembly_.live_flags(pc) == 0) read_with_dead_flags_ = pc;
    if (pc == read_with_dead_flags_) context_.control.flags = 0;
  }
  return halt;
} catch (...) {
  x87_.unload();
  throw;
}

std::uint16_t Machine::find_marked_registers() const {
  unsigned marked = 0;
#pragma GCC unroll 16
  for (std::size_t i = REGISTERS; i-- > 0;)
    marked = 2 * marked + (context_.marks.general[i] != 0 ? 1 : 0);
  return static_cast<std::uint16_t>(marked);
}

Halt Machine::run_translated(Exit*& exit) {
  const std::uint8_t* code = std::exchange(linked_code_, nullptr);
  if (code == nullptr) {
    code = cache_->code_for(pc, marked_ ? *marked_ : find_marked_registers(),
                            std::exchange(mode_, Entry::CHECK));
    marked_.reset();
  }
  context_.entry = reinterpret_cast<std::uint64_t>(code);
  x87_.load();
  if (const std::optional<Death> death = guarded(cache_->buffer.enter, seconds_, stop_))
    return explain(*death);
  exit = cache_->buffer.exits[context_.exit].get();
  return Halt::NONE;
}

[[gnu::cold]] Halt Machine::explain(const Death& death) {
  if (stop_ != nullptr) stop_->throw_if_requested();
  if (death.hung) return Halt::HANGS;
  const Address fault =
      reinterpret_cast<Address>(death.address) - reinterpret_cast<Address>(space.values(0));
  if (!Range{STACK.begin, space.stack_floor()}.holds(fault)) return Halt::CRASHES;
  // Deep recursion gets there in a few tries.
  space.move_stack_floor(fault - std::min((STACK.end - fault) / 2, STACK.size()) / 8192 * 8192);
  throw StackGrew{};
}

Halt Machine::handle(Exit& exit) {
  if (exit.kind == Exit::DIRECT || exit.kind == Exit::INDIRECT) return follow(exit);
  pc = exit.to.pc;
  mode_ = exit.to.mode;
  context_.values.general[RSP] += static_cast<std::uint64_t>(std::int64_t{exit.to.stack_offset});
  const std::uint16_t marked = exit.to.marked;
  for (unsigned stale = ~unsigned{marked} & 0xFFFF; stale != 0; stale &= stale - 1)
    context_.marks.general[static_cast<std::size_t>(std::countr_zero(stale))] = 0;
  if (exit.kind != Exit::SYSTEM_CALL) return finish_instruction(exit);
  const Halt halt = call_kernel();
  if (halt == Halt::WRITES) marked_ = marked & ~(1 << RAX | 1 << RCX | 1 << R11);
  return halt;
}

Halt Machine::finish_instruction(const Exit& exit) {
  switch (exit.kind) {
    case Exit::MARKED_INPUT: return meet_marks(instruction_at(pc));
    case Exit::STACK_CHANGED: return check_stack(exit.from);
    case Exit::INTERPRETED: return interpret(instruction_at(pc));
    default: break;
  }
  const Instruction& writer = instruction_at(pc);
  if (!space.prepare_write(operand_address(writer), writer.memory()->size / 8U))
    return Halt::CRASHES;
  return Halt::NONE;
}

Halt Machine::follow(Exit& exit) {
  Address target = exit.to.pc;
  if (exit.kind == Exit::INDIRECT && exit.target.type == ZYDIS_OPERAND_TYPE_REGISTER) {
    target = context_.values.general[size_t(place_of(exit.target.reg.value)->index)];
  } else if (exit.kind == Exit::INDIRECT) {
    if (!space.prepare_read(address_of(exit.target), sizeof target)) return Halt::CRASHES;
    std::memcpy(&target, space.values(address_of(exit.target)), sizeof target);
  }
  if (executable_.code_at(target).empty()) return Halt::CRASHES;
  if (executable_.is_own_code(exit.from)) {
    const Symbol* const callee = executable_.symbol_at(target);
    if (surroundings_ == Surroundings::UNKNOWN && callee && reads_environment(callee->name))
      throw Refusal("reads its environment", true);
    on_branch(exit.from, target);
  }
  linked_code_ = cache_->link(exit, target);
  return Halt::NONE;
}

Halt Machine::call_kernel() {
  const Address fs_base = kernel.fs_base;
  const Halt halt = kernel.call();
  at_system_call_ = halt == Halt::READS || halt == Halt::USES_MARKS;
  if (!at_system_call_) pc += SYSCALL_BYTES;
  if (kernel.fs_base != fs_base) forget_code();
  return halt;
}

// ---- Instructions that the translated code could not finish.

const Instruction& Machine::instruction_at(Address address) {
  const auto known = instructions_.find(address);
  if (known != instructions_.end()) return known->second;
  return instructions_.emplace(address, disassembly_.at(address)).first->second;
}

Address Machine::address_of(const Operand& place) const {
  const auto value = [&](ZydisRegister name) {
    const std::optional<Place> where = place_of(name);
    return where ? context_.values.general[size_t(where->index)] : 0;
  };
  return static_cast<Address>(place.mem.displacement) + value(place.mem.base) +
         value(place.mem.index) * place.mem.scale;
}

Address Machine::operand_address(const Instruction& instruction) const {
  if (instruction.role == Role::RETURNS) return context_.values.general[RSP];
  return instruction.memory() ? address_of(resolve_memory(instruction, kernel.fs_base)) : 0;
}

Bytes Machine::bytes_of(Place place, Address operand) const {
  const auto size = static_cast<std::size_t>(place.size);
  if (place.kind == Place::MEMORY)
    return {{space.values(operand), size}, {space.marks(operand), size}};
  return {{reinterpret_cast<std::uint8_t*>(&context_.values) + place.position(), size},
          {reinterpret_cast<Mark*>(&context_.marks) + place.position(), size}};
}

bool Machine::uses_marks(std::span<const Place> places, Address operand) {
  kernel.used_marks.clear();
  for (const Place place : places) {
    const std::span<Mark> marks = bytes_of(place, operand).marks;
    if (std::ranges::any_of(marks, std::identity())) kernel.used_marks.push_back(marks);
  }
  return !kernel.used_marks.empty();
}

bool Machine::uses_labels(std::span<const Place> places, Address operand) {
  kernel.used_marks.clear();
  for (const Place place : places) {
    for (Mark& mark : bytes_of(place, operand).marks) {
      if (mark != 0 && mark <= MAX_LABEL) kernel.used_marks.emplace_back(&mark, 1);
    }
  }
  return !kernel.used_marks.empty();
}

// Marks flow slowly, so it is better to keep a byte than to carry its label through every move.
// That does not hold for what keeps games apart: the program's unread counters, and the unread
// halves of its packed structs and vectors.
bool Machine::is_worth_propagating(const Instruction& instruction, std::span<const Place> inputs,
                                   Address operand) const {
  if (!executable_.is_own_code(pc)) return false;
  for (const Place input : inputs) {
    const std::span<const Mark> marks = bytes_of(input, operand).marks;
    for (std::size_t i = 0; i < marks.size(); ++i) {
      if ((marks[i] == 0) != (marks[i / 4 * 4] == 0)) return false;  // Part of an int is live.
    }
  }
  const ZydisDecodedOperand& second = instruction.operands[1];
  const bool has_constant = second.type == ZYDIS_OPERAND_TYPE_IMMEDIATE;
  if (instruction.meta.category == ZYDIS_CATEGORY_SHIFT)
    return has_constant && second.imm.value.u == 32;
  return !instruction.is_any_of({ZYDIS_MNEMONIC_AND, ZYDIS_MNEMONIC_TEST}) ||
         (instruction.operand_width == 64 && !has_constant);
}

Halt Machine::meet_marks(const Instruction& instruction) {
  const Place frame_pointer{Place::GENERAL, RBP, 0, 8};
  if (uses_marks(instruction.role == Role::LEAVES ? std::vector{frame_pointer}
                                                  : instruction.address_registers(),
                 0)) {
    return Halt::USES_MARKS;
  }
  std::vector<Place> inputs = instruction.inputs();
  if (instruction.role == Role::RETURNS) inputs = {{Place::MEMORY, 0, 0, 8}};
  const Address operand = operand_address(instruction);
  for (const Place input : inputs) {
    if (input.kind == Place::MEMORY && !space.prepare_read(operand, Address(input.size)))
      return Halt::CRASHES;
  }
  if (!is_worth_propagating(instruction, inputs, operand) && uses_labels(inputs, operand))
    return Halt::USES_MARKS;
  const auto locate = [&](Place place) { return bytes_of(place, operand); };
  if (propagate_marks(instruction, disassembly_.live_flags(instruction.next()), locate)) {
    mode_ = Entry::IGNORE;
    return Halt::NONE;
  }
  return uses_marks(inputs, operand) ? Halt::USES_MARKS : Halt::CRASHES;
}

Halt Machine::interpret(const Instruction& instruction) {
  if (instruction.role == Role::REPEATS) return repeat(instruction);
  if (instruction.role == Role::INDEXES_BITS) return index_bits(instruction);
  if (instruction.role == Role::ASKS_PROCESSOR) return describe_processor(instruction);
  if (instruction.role == Role::TRAPS) return Halt::CRASHES;
  if (instruction.role == Role::UNKNOWN) {
    refuse(fmt::format("uses the instruction {}, which is not modelled",
                       ZydisMnemonicGetString(instruction.mnemonic)));
  }
  if (uses_marks(instruction.address_registers(), 0)) return Halt::USES_MARKS;
  if (!space.prepare_read(operand_address(instruction), 1)) return Halt::CRASHES;
  refuse("forms an address in a way that is not modelled");
}

Halt Machine::repeat(const Instruction& instruction) {
  auto& general = context_.values.general;
  const bool copies = (instruction.opcode & ~1) == 0xA4;
  const bool repeats = (instruction.attributes & ZYDIS_ATTRIB_HAS_REP) != 0;
  const int width = instruction.operand_width / 8;
  const std::array<Place, 3> inputs{{{Place::GENERAL, RDI, 0, 8},
                                     {Place::GENERAL, copies ? RSI : RAX, 0, copies ? 8 : width},
                                     {Place::GENERAL, RCX, 0, repeats ? 8 : 0}}};
  if (uses_marks(inputs, 0)) return Halt::USES_MARKS;
  const std::uint64_t count = repeats ? general[RCX] : 1;
  if (count > PROGRAM_MEMORY.size()) return Halt::CRASHES;
  const auto unit = static_cast<std::uint64_t>(width);
  const std::uint64_t size = count * unit;
  const Address from = general[RSI];
  const Address to = general[RDI];
  if (size != 0) {
    if ((copies && !space.prepare_read(from, size)) || !space.prepare_write(to, size))
      return Halt::CRASHES;
    // A copy that runs into its own source repeats the beginning.
    const std::uint64_t step = copies && (to <= from || to - from >= size) ? size : unit;
    if (!copies) std::memset(space.marks(to), 0, size);
    if (!copies && general[RAX] == 0) std::memset(space.values(to), 0, size);
    for (std::uint64_t done = 0; (copies || general[RAX] != 0) && done < size; done += step) {
      const void* source = copies ? space.values(from + done) : static_cast<void*>(&general[RAX]);
      std::memmove(space.values(to + done), source, step);
      if (copies) std::memmove(space.marks(to + done), space.marks(from + done), step);
    }
  }
  general[RDI] += size;
  if (copies) general[RSI] += size;
  if (repeats) general[RCX] = 0;
  pc = instruction.next();
  return Halt::NONE;
}

// Pascal's sets are built on these.
Halt Machine::index_bits(const Instruction& instruction) {
  const Place number = *instruction.place(instruction.operands[1]);
  std::vector<Place> inputs = instruction.address_registers();
  inputs.push_back(number);
  if (uses_marks(inputs, 0)) return Halt::USES_MARKS;
  const int spare = 64 - 8 * number.size;
  const auto index =
      static_cast<std::int64_t>(context_.values.general[size_t(number.index)] << spare) >> spare;
  const Address address = operand_address(instruction) + static_cast<Address>(index >> 3);
  if (!(instruction.writes_memory() ? space.prepare_write(address, 1)
                                    : space.prepare_read(address, 1)))
    return Halt::CRASHES;

  constexpr std::uint16_t CARRY = 0x100;
  const auto bit = static_cast<std::uint8_t>(1 << (index & 7));
  std::uint8_t& byte = *space.values(address);
  Mark& mark = *space.marks(address);
  const bool reads_bit = instruction.mnemonic == ZYDIS_MNEMONIC_BTC ||
                         (disassembly_.live_flags(instruction.next()) & ZYDIS_CPUFLAG_CF) != 0;
  if (reads_bit ? (unknown_bits(mark) & bit) != 0 : is_label(mark)) {
    kernel.used_marks = {{&mark, 1}};
    return Halt::USES_MARKS;
  }
  std::uint16_t& flags = context_.control.flags;
  flags = (byte & bit) != 0 ? flags | CARRY : flags & ~CARRY;
  if (instruction.mnemonic == ZYDIS_MNEMONIC_BTS) byte |= bit;
  if (instruction.mnemonic == ZYDIS_MNEMONIC_BTR) byte &= ~bit;
  if (instruction.mnemonic == ZYDIS_MNEMONIC_BTC) byte ^= bit;
  if (instruction.writes_memory() && (mark == UNSET || is_partly_unset(mark)))
    mark = mark_for_unset(unknown_bits(mark) & ~bit);
  pc = instruction.next();
  return Halt::NONE;
}

// The libraries choose their routines by the answer, as they start. They are told of a plain
// x86-64 processor.
Halt Machine::describe_processor(const Instruction& instruction) {
  if (surroundings_ == Surroundings::UNKNOWN &&
      (kernel.fs_base != 0 || executable_.is_own_code(pc)))
    throw Refusal("asks which processor it runs on, as std::random_device does", true);
  if (uses_marks(std::array{Place{Place::GENERAL, RAX, 0, 4}}, 0)) return Halt::USES_MARKS;
  const auto leaf = static_cast<std::uint32_t>(context_.values.general[RAX]);
  using Answer = std::array<std::uint32_t, 4>;  // RAX, RCX, RDX, RBX.
  const Answer answer = leaf == 0   ? Answer{1, 0x444D4163, 0x69746E65, 0x68747541}  // AuthenticAMD
                        : leaf == 1 ? Answer{0xF00, 0, 0x078BFBFF, 0}                // Up to SSE2.
                                    : Answer{};
  std::ranges::copy(answer, context_.values.general.begin());
  std::fill_n(context_.marks.general.begin(), answer.size(), 0);
  pc = instruction.next();
  return Halt::NONE;
}

Halt Machine::check_stack(Address changed_at) {
  const Address top = context_.values.general[RSP];
  if (!STACK.holds(top, 0)) return Halt::CRASHES;
  if (!executable_.is_own_code(changed_at)) return Halt::NONE;
  const Instruction& change = instruction_at(changed_at);
  if (change.mnemonic != ZYDIS_MNEMONIC_SUB) return Halt::NONE;
  const std::optional<Place> amount = change.place(change.operands[1]);
  if (amount && amount->kind != Place::GENERAL) return Halt::NONE;
  const std::uint64_t size =
      amount ? context_.values.general[size_t(amount->index)] : change.operands[1].imm.value.u;
  if (STACK.holds(top, size)) std::memset(space.marks(top), UNSET, size);
  return Halt::NONE;
}

}  // namespace kinghunt::x86
