#include "verifier/players/program/x86/translator.hpp"

#include <algorithm>
#include <bit>

#include "verifier/players/program/x86/refusal.hpp"

namespace kinghunt::x86 {
namespace {

using Role = Instruction::Role;

// RSP is checked after every change larger than this. So an address this near to it is in the
// stack or in the unmapped gap around it, and needs no check of its own.
constexpr std::int64_t NEAR_STACK = MIB;
constexpr std::int64_t MAX_DISPLACEMENT = 15 * MIB;  // Below zero. Beyond it WRITABLE overflows.
constexpr std::int64_t MAX_INLINE_FRAME = 128;

// Calls visit(offset, size) for pieces that one general register can hold.
template <class Visit>
void for_each_piece(int size, Visit visit) {
  for (int offset = 0; offset < size;) {
    const int piece = std::min(8, static_cast<int>(std::bit_floor(unsigned(size - offset))));
    visit(offset, piece);
    offset += piece;
  }
}

Operand spill(std::size_t slot, int size) {
  return context_field(offsetof(Context, spills) + slot * VECTOR_BYTES, size);
}

bool is_absolute(const Operand& place) {
  return place.mem.base == ZYDIS_REGISTER_NONE && place.mem.index == ZYDIS_REGISTER_NONE;
}

bool is_near_stack(const Operand& place) {
  return place.mem.base == ZYDIS_REGISTER_RSP && place.mem.index == ZYDIS_REGISTER_NONE &&
         std::abs(place.mem.displacement) <= NEAR_STACK;
}

Operand confined_unless_safe(const Operand& place) {
  return is_near_stack(place) ? place : confined(place);
}

Operand marks_of_memory(const Operand& place) {
  return shifted(confined_unless_safe(place), MARKS, place.mem.size);
}

// The names of the vector instructions for integers begin with P or VP.
bool may_use_mxcsr(const Instruction& instruction) {
  const std::string_view name = ZydisMnemonicGetString(instruction.mnemonic);
  return instruction.role == Role::COMPUTES && instruction.meta.isa_ext != ZYDIS_ISA_EXT_BASE &&
         instruction.meta.isa_ext != ZYDIS_ISA_EXT_LONGMODE && !name.starts_with('p') &&
         !name.starts_with("vp") && name != "xorps" && name != "tzcnt";
}

class BlockTranslator {
 public:
  BlockTranslator(Entry entry, const Executable& executable, AddressSpace& space, Address fs_base,
                  Disassembly& disassembly, CodeBuffer& buffer)
      : here_(entry),
        executable_(executable),
        space_(space),
        fs_base_(fs_base),
        disassembly_(disassembly),
        buffer_(buffer) {}

  Block run() {
    Block block{code_.next, {here_.pc, here_.pc}};
    for (bool goes_on = true; goes_on; here_.mode = Entry::CHECK) {
      const Instruction instruction = disassembly_.at(here_.pc);
      block.uses_avx = block.uses_avx || instruction.is_avx();
      block.uses_x87 = block.uses_x87 || instruction.is_x87();
      block.uses_mxcsr = block.uses_mxcsr || may_use_mxcsr(instruction);
      goes_on = translate(instruction);
      block.source.end = here_.pc = instruction.next();
    }
    return block;
  }

 private:
  // False at the end of the block.
  bool translate(const Instruction& instruction) {
    if (instruction.role == Role::DOES_NOTHING) return true;
    if (instruction.memory() != nullptr && !locate_memory(instruction)) return interpret();
    for (const Place place : instruction.address_registers()) use(place, Exit::MARKED_INPUT);
    switch (instruction.role) {
      case Role::COMPUTES:
      case Role::MOVES_BYTES: return execute(instruction);
      case Role::PUSHES: push(instruction); return true;
      case Role::POPS: pop(*instruction.place(instruction.operands[0])); return true;
      case Role::LEAVES: leave_frame(); return true;
      case Role::BRANCHES: branch(instruction); return false;
      case Role::JUMPS:
      case Role::CALLS:
      case Role::RETURNS: transfer(instruction); return false;
      case Role::CALLS_KERNEL: buffer_.leave({Exit::SYSTEM_CALL, here_}); return false;
      default: return interpret();
    }
  }

  bool interpret() {
    buffer_.leave({Exit::INTERPRETED, here_});
    return false;
  }

  // False if the address is out of range whatever the registers hold.
  bool locate_memory(const Instruction& instruction) {
    memory_ = resolve_memory(instruction, fs_base_);
    if (instruction.mnemonic == ZYDIS_MNEMONIC_LEA) return true;
    if (memory_.mem.base == ZYDIS_REGISTER_RSP) memory_.mem.displacement += here_.stack_offset;
    const std::int64_t displacement = memory_.mem.displacement;
    if (is_absolute(memory_)) return PROGRAM_MEMORY.holds(static_cast<Address>(displacement));
    return -MAX_DISPLACEMENT < displacement && displacement < std::int64_t{PROGRAM_MEMORY.end};
  }

  // ---- Marks.

  [[nodiscard]] Operand marks(Place place) const {
    if (place.kind == Place::MEMORY) return marks_of_memory(memory_);
    return context_field(offsetof(Context, marks) + place.position(), place.size);
  }

  [[nodiscard]] bool may_be_marked(Place place) const {
    if (place.kind == Place::GENERAL) return (here_.marked >> place.index & 1) != 0;
    if (place.kind == Place::VECTOR) return place.size > defined_vector_bytes_[size_t(place.index)];
    const Segment* segment =
        executable_.segment_of(static_cast<Address>(memory_.mem.displacement), memory_.mem.size);
    return !is_absolute(memory_) || segment == nullptr || segment->writable;
  }

  void note_defined(Place place) {
    if (place.offset != 0) return;
    if (place.kind == Place::GENERAL && place.size == 8)
      here_.marked &= static_cast<std::uint16_t>(~(1U << place.index));
    if (place.kind == Place::VECTOR) {
      int& defined = defined_vector_bytes_[size_t(place.index)];
      defined = std::max(defined, place.size);
    }
  }

  void note_marked(Place place) {
    if (place.kind == Place::GENERAL) here_.marked |= static_cast<std::uint16_t>(1U << place.index);
    if (place.kind == Place::VECTOR) defined_vector_bytes_[size_t(place.index)] = 0;
  }

  // Leaves by `exit` unless each byte equals `expected`, which is 0 or -1.
  void expect(const Operand& bytes, int expected, const Exit& exit) {
    for_each_piece(bytes.mem.size, [&](int offset, int size) {
      const Operand piece = shifted(bytes, offset, size);
      if (disassembly_.live_flags(here_.pc) == 0) {
        code_.emit(ZYDIS_MNEMONIC_CMP, {piece, immediate(expected)});
        buffer_.leave(exit, NOT_EQUAL);
        return;
      }
      const ZydisMnemonic widen = size == 4 ? ZYDIS_MNEMONIC_MOVSXD : ZYDIS_MNEMONIC_MOVSX;
      code_.emit(ZYDIS_MNEMONIC_MOV, {spill(0, 8), general(RCX)});
      code_.emit(size == 8 ? ZYDIS_MNEMONIC_MOV : widen, {general(RCX), piece});
      if (expected != 0) code_.emit(ZYDIS_MNEMONIC_NOT, {general(RCX)});
      code_.unless_rcx_is_zero([&] {
        code_.emit(ZYDIS_MNEMONIC_MOV, {general(RCX), spill(0, 8)});
        buffer_.leave(exit);
      });
      code_.emit(ZYDIS_MNEMONIC_MOV, {general(RCX), spill(0, 8)});
    });
  }

  // If the bytes are marked, a DIRECT exit goes on in a translation that carries the marks.
  void use(Place place, Exit::Kind otherwise) {
    if (here_.mode == Entry::IGNORE || !may_be_marked(place)) return;
    Entry to = here_;
    to.mode = otherwise == Exit::DIRECT ? Entry::CARRY : Entry::CHECK;
    expect(marks(place), 0, {otherwise, to});
    note_defined(place);
  }

  void set_marks(const Operand& marks, int value) {
    for_each_piece(marks.mem.size, [&](int offset, int size) {
      code_.emit(ZYDIS_MNEMONIC_MOV, {shifted(marks, offset, size), immediate(value)});
    });
  }

  void define(Place place) {
    const bool is_whole_register = place.kind == Place::GENERAL && place.size == 8;
    if (!is_whole_register && (place.offset != 0 || may_be_marked(place)))
      set_marks(marks(place), 0);
    note_defined(place);
  }

  // ---- Instructions that go on to the next.

  bool execute(const Instruction& instruction) {
    if (adds_constant_to_stack_pointer(instruction)) return true;
    if (names_stack_pointer(instruction)) {
      settle_stack();
      if (instruction.memory() != nullptr) locate_memory(instruction);
    }
    if (instruction.writes_memory() && !is_near_stack(memory_) && !allow_fixed_write())
      expect(shifted(memory_, WRITABLE, memory_.mem.size), -1, {Exit::FIRST_WRITE, here_});

    if (here_.mode == Entry::IGNORE) {
      emit_original(instruction);
    } else if (carries_marks(instruction)) {
      carry(instruction);
    } else {
      const std::vector<Place> inputs = instruction.inputs();
      for (const Place input : inputs)
        use(input, instruction.role == Role::MOVES_BYTES ? Exit::DIRECT : Exit::MARKED_INPUT);
      emit_original(instruction);
      if (instruction.keeps_destination_if_zero()) {
        buffer_.leave(
            {Exit::DIRECT, {instruction.next(), here_.marked, Entry::CHECK, here_.stack_offset}},
            EQUAL);
      }
      for (const Place output : instruction.outputs()) {
        // A write that follows a read has nothing to clear, and may have changed its own address.
        if (output.kind != Place::MEMORY || !std::ranges::contains(inputs, output)) define(output);
      }
    }
    if (!instruction.writes_stack_pointer()) return true;
    // The verifier marks a frame whose size is not constant.
    if (instruction.mnemonic == ZYDIS_MNEMONIC_SUB || disassembly_.live_flags(instruction.next())) {
      buffer_.leave({Exit::STACK_CHANGED, {instruction.next(), here_.marked}, instruction.pc});
      return false;
    }
    check_stack_pointer({Exit::STACK_CHANGED, {instruction.next(), here_.marked}, instruction.pc});
    return true;
  }

  // The block is about to run, so a write to a fixed address is put on record now, once.
  bool allow_fixed_write() {
    return is_absolute(memory_) &&
           space_.prepare_write(static_cast<Address>(memory_.mem.displacement), memory_.mem.size);
  }

  // A move into a general register is expected to bring no marks, so that later code need not
  // look for any. Other moves copy the marks unless there can be none.
  [[nodiscard]] bool carries_marks(const Instruction& instruction) const {
    if (instruction.role != Role::MOVES_BYTES) return false;
    if (here_.mode == Entry::CARRY) return true;
    const Place destination = *instruction.place(instruction.operands[0]);
    if (destination.kind == Place::GENERAL) return false;
    // Which half of a vector such a move defines is for the processor to say.
    if (destination.kind == Place::VECTOR && instruction.operands[0].size < 128) return true;
    return std::ranges::any_of(instruction.inputs(), [&](Place at) { return may_be_marked(at); });
  }

  void emit_original(const Instruction& instruction) {
    const ZydisDecodedOperand* const operand = instruction.memory();
    if (operand == nullptr ||
        (instruction.mnemonic == ZYDIS_MNEMONIC_LEA && operand->mem.base != ZYDIS_REGISTER_RIP)) {
      code_.copy(executable_.code_at(instruction.pc).substr(0, instruction.length));
      return;
    }
    if (instruction.mnemonic == ZYDIS_MNEMONIC_XCHG && exchange_without_lock(instruction)) return;
    ZydisEncoderRequest request = request_for(instruction);
    request.operands[operand->id] = shifted(
        instruction.writes_memory() ? confined_unless_safe(memory_) : memory_, 0,
        instruction.mnemonic == ZYDIS_MNEMONIC_LEA ? 8 : request.operands[operand->id].mem.size);
    code_.emit(request);
  }

  // XCHG locks the bus even without the prefix, and stdio uses it for each character.
  bool exchange_without_lock(const Instruction& instruction) {
    const Place value = *instruction.place(instruction.operands[1 - instruction.memory()->id]);
    if (value.size < 4 || value.index == RSP || disassembly_.live_flags(instruction.next()) != 0 ||
        std::ranges::contains(instruction.address_registers(), value.index, &Place::index)) {
      return false;
    }
    const Operand place = confined_unless_safe(memory_);
    code_.emit(ZYDIS_MNEMONIC_XOR, {register_operand(value), place});
    code_.emit(ZYDIS_MNEMONIC_XOR, {place, register_operand(value)});
    code_.emit(ZYDIS_MNEMONIC_XOR, {register_operand(value), place});
    return true;
  }

  static ZydisEncoderRequest request_for(const Instruction& instruction) {
    ZydisEncoderRequest request;
    if (!ZYAN_SUCCESS(ZydisEncoderDecodedInstructionToEncoderRequest(
            &instruction, instruction.operands.data(), instruction.operand_count_visible,
            &request))) {
      refuse("uses an instruction that cannot be encoded again");
    }
    request.prefixes &= ~ZYDIS_ATTRIB_HAS_LOCK;  // No other thread sees this memory.
    request.address_size_hint = ZYDIS_ADDRESS_SIZE_HINT_NONE;
    return request;
  }

  // Runs the instruction a second time, on the marks. A store comes first, as it may fault, and a
  // load comes last, as it may change its own address.
  void carry(const Instruction& instruction) {
    if (instruction.writes_memory()) emit_original(instruction);
    if (!carry_whole_load(instruction)) carry_in_spare_registers(instruction);
    if (!instruction.writes_memory()) emit_original(instruction);
  }

  // The destination is about to be replaced, so its marks can pass through it.
  bool carry_whole_load(const Instruction& instruction) {
    const Place to = *instruction.place(instruction.operands[0]);
    const std::optional<Place> from = instruction.place(instruction.operands[1]);
    const bool is_plain = instruction.is_any_of({ZYDIS_MNEMONIC_MOV, ZYDIS_MNEMONIC_MOVUPS,
                                                 ZYDIS_MNEMONIC_MOVAPS, ZYDIS_MNEMONIC_MOVDQU,
                                                 ZYDIS_MNEMONIC_MOVDQA, ZYDIS_MNEMONIC_MOVAPD});
    if (!is_plain || to.kind == Place::MEMORY || to.size < 4 || !from || !may_be_marked(*from))
      return false;
    std::vector<Place> sources = instruction.address_registers();
    sources.push_back(*from);
    if (std::ranges::any_of(sources,
                            [&](Place p) { return p.kind == to.kind && p.index == to.index; }))
      return false;
    const Place whole = whole_register(to, false);
    move_register(to, marks(*from), true, false);
    move_register(whole, marks(whole), false, false);
    note_marked(whole);
    return true;
  }

  static Place whole_register(Place place, bool avx) {
    return {place.kind, place.index, 0, place.kind == Place::GENERAL ? 8 : avx ? 32 : 16};
  }

  static Operand register_operand(Place place) {
    return place.kind == Place::GENERAL ? general(place.index, place.size)
                                        : vector(place.index, place.size);
  }

  void move_register(Place place, const Operand& memory, bool loads, bool avx) {
    const ZydisMnemonic move = place.kind == Place::GENERAL ? ZYDIS_MNEMONIC_MOV
                               : avx                        ? ZYDIS_MNEMONIC_VMOVUPS
                                                            : ZYDIS_MNEMONIC_MOVUPS;
    const Operand name = register_operand(place);
    code_.emit(move, {loads ? name : memory, loads ? memory : name});
  }

  void carry_in_spare_registers(const Instruction& instruction) {
    const bool avx = instruction.is_avx();
    std::vector<Place> taken = instruction.address_registers();
    taken.push_back({Place::GENERAL, RSP, 0, 8});
    struct Substitute {
      Place original;
      Place spare;
      bool written;
    };
    std::vector<Substitute> substitutes;
    ZydisEncoderRequest request = request_for(instruction);
    for (std::size_t i = 0; i < request.operand_count; ++i) {
      const ZydisDecodedOperand& operand = instruction.operands[i];
      const std::optional<Place> place = instruction.place(operand);
      if (!place) continue;
      if (place->kind == Place::MEMORY) {
        request.operands[i] = shifted(marks(*place), 0, request.operands[i].mem.size);
        continue;
      }
      Place spare = {place->kind, 0, 0, place->size};
      const auto is_spare = [&](Place p) { return p.kind == spare.kind && p.index == spare.index; };
      while (std::ranges::any_of(taken, is_spare)) ++spare.index;
      taken.push_back(spare);
      request.operands[i].reg.value = register_operand(spare).reg.value;

      const Place original = whole_register(*place, avx);
      spare.size = original.size;
      move_register(spare, spill(substitutes.size(), spare.size), false, avx);
      if (place->kind == Place::GENERAL && !may_be_marked(original)) {
        code_.emit(ZYDIS_MNEMONIC_MOV, {general(spare.index, 4), immediate(0)});
      } else {
        move_register(spare, marks(original), true, avx);
      }
      substitutes.push_back(
          {original, spare, (operand.actions & ZYDIS_OPERAND_ACTION_MASK_WRITE) != 0});
    }
    code_.emit(request);
    for (std::size_t slot = 0; slot < substitutes.size(); ++slot) {
      const auto [original, spare, written] = substitutes[slot];
      if (written) {
        move_register(spare, marks(original), false, avx);
        note_marked(original);
      }
      move_register(spare, spill(slot, spare.size), true, avx);
    }
  }

  // ---- The stack.

  [[nodiscard]] Operand stack_top() const {
    return memory(here_.stack_offset, 8, ZYDIS_REGISTER_RSP);
  }

  void settle_stack() {
    if (here_.stack_offset != 0) code_.emit(ZYDIS_MNEMONIC_LEA, {general(RSP), stack_top()});
    here_.stack_offset = 0;
  }

  // Other than as the base of an access to memory.
  static bool names_stack_pointer(const Instruction& instruction) {
    return instruction.writes_stack_pointer() ||
           std::ranges::any_of(instruction.inputs(), [](Place place) {
             return place.kind == Place::GENERAL && place.index == RSP;
           });
  }

  static std::optional<std::int64_t> constant_added(const Instruction& instruction) {
    const ZydisDecodedOperand& amount = instruction.operands[1];
    if (instruction.mnemonic == ZYDIS_MNEMONIC_LEA && amount.mem.base == ZYDIS_REGISTER_RSP &&
        amount.mem.index == ZYDIS_REGISTER_NONE) {
      return amount.mem.disp.value;
    }
    if (amount.type != ZYDIS_OPERAND_TYPE_IMMEDIATE) return std::nullopt;
    if (instruction.mnemonic == ZYDIS_MNEMONIC_ADD) return amount.imm.value.s;
    if (instruction.mnemonic == ZYDIS_MNEMONIC_SUB) return -amount.imm.value.s;
    return std::nullopt;
  }

  bool adds_constant_to_stack_pointer(const Instruction& instruction) {
    if (!instruction.writes_stack_pointer() || instruction.operand_width != 64) return false;
    const std::int64_t change = constant_added(instruction).value_or(NEAR_STACK);
    if (std::abs(change) >= NEAR_STACK || disassembly_.live_flags(instruction.next()) != 0)
      return false;
    here_.stack_offset += static_cast<std::int32_t>(change);
    if (change < 0 && executable_.is_own_code(instruction.pc)) mark_frame_unset(-change);
    return true;
  }

  // Otherwise a local variable would seem to be set by whichever function had its place before.
  void mark_frame_unset(std::int64_t size) {
    const Operand frame = marks_of_memory(stack_top());
    if (size <= MAX_INLINE_FRAME) return set_marks(shifted(frame, 0, static_cast<int>(size)), -1);
    constexpr int STEP = 32;
    Operand piece = shifted(frame, 0, STEP);
    piece.mem.index = ZYDIS_REGISTER_RCX;
    piece.mem.scale = 1;
    code_.emit(ZYDIS_MNEMONIC_MOV, {spill(0, 8), general(RCX)});
    code_.emit(ZYDIS_MNEMONIC_MOV, {general(RCX, 4), immediate(size - STEP)});
    const std::uint8_t* const loop = code_.next;
    set_marks(piece, -1);
    code_.emit(ZYDIS_MNEMONIC_SUB, {general(RCX), immediate(STEP)});
    code_.jump(ABOVE, loop);
    code_.emit(ZYDIS_MNEMONIC_MOV, {general(RCX), spill(0, 8)});
    set_marks(shifted(frame, 0, STEP), -1);
  }

  void check_stack_pointer(const Exit& exit) {
    code_.emit(ZYDIS_MNEMONIC_CMP, {general(RSP), immediate(STACK.begin)});
    buffer_.leave(exit, BELOW);
    code_.emit(ZYDIS_MNEMONIC_CMP, {general(RSP), immediate(STACK.end)});
    buffer_.leave(exit, ABOVE);
  }

  void push_value(const Operand& value) {
    here_.stack_offset -= 8;
    code_.emit(ZYDIS_MNEMONIC_MOV, {stack_top(), value});
  }

  void push(const Instruction& instruction) {
    const std::optional<Place> source = instruction.place(instruction.operands[0]);
    if (source && source->kind == Place::MEMORY) return push_memory();
    if (source && source->index == RSP) settle_stack();
    push_value(source ? general(source->index) : immediate(instruction.operands[0].imm.value.s));
    if (!source || !may_be_marked(*source)) return set_marks(marks_of_memory(stack_top()), 0);
    // The value is safe on the stack while its marks pass through the register.
    move_register(*source, marks(*source), true, false);
    move_register(*source, marks_of_memory(stack_top()), false, false);
    move_register(*source, stack_top(), true, false);
  }

  void push_memory() {
    int spare = RAX;
    while (general(spare).reg.value == memory_.mem.base ||
           general(spare).reg.value == memory_.mem.index) {
      ++spare;
    }
    code_.emit(ZYDIS_MNEMONIC_MOV, {spill(0, 8), general(spare)});
    code_.emit(ZYDIS_MNEMONIC_MOV, {general(spare), memory_});
    push_value(general(spare));
    code_.emit(ZYDIS_MNEMONIC_MOV, {general(spare), marks_of_memory(memory_)});
    code_.emit(ZYDIS_MNEMONIC_MOV, {marks_of_memory(stack_top()), general(spare)});
    code_.emit(ZYDIS_MNEMONIC_MOV, {general(spare), spill(0, 8)});
  }

  void pop(Place to) {
    memory_ = stack_top();
    if (here_.mode == Entry::CARRY) {
      move_register(to, marks_of_memory(memory_), true, false);
      move_register(to, marks(to), false, false);
      note_marked(to);
    } else {
      use({Place::MEMORY, 0, 0, 8}, Exit::DIRECT);
      note_defined(to);
    }
    move_register(to, memory_, true, false);
    here_.stack_offset += 8;
  }

  // Until the pop is done the instruction can start again, as RBP is unchanged.
  void leave_frame() {
    const Place frame{Place::GENERAL, RBP, 0, 8};
    use(frame, Exit::MARKED_INPUT);
    code_.emit(ZYDIS_MNEMONIC_MOV, {general(RSP), general(RBP)});
    here_.stack_offset = 0;
    if (disassembly_.live_flags(here_.pc) == 0) {
      check_stack_pointer({Exit::STACK_CHANGED, here_});
    } else if (here_.mode == Entry::CHECK) {
      // Comparing would spoil the flags, so the verifier looks instead.
      buffer_.leave({Exit::STACK_CHANGED, {here_.pc, here_.marked, Entry::CARRY}});
    }
    pop(frame);
  }

  // ---- Instructions that end a block.

  void branch(const Instruction& instruction) {
    settle_stack();
    buffer_.leave({Exit::DIRECT, {*instruction.target(), here_.marked}, instruction.pc},
                  static_cast<Condition>(instruction.opcode & 15));
    buffer_.leave({Exit::DIRECT, {instruction.next(), here_.marked}, instruction.pc});
  }

  void transfer(const Instruction& instruction) {
    const bool returns = instruction.role == Role::RETURNS;
    const std::optional<Address> known = returns ? std::nullopt : instruction.target();
    Operand target{};
    if (!known) {
      if (returns) memory_ = stack_top();
      const Place source =
          returns ? Place{Place::MEMORY, 0, 0, 8} : *instruction.place(instruction.operands[0]);
      use(source, Exit::MARKED_INPUT);
      target = source.kind == Place::MEMORY ? memory_ : general(source.index);
    }
    if (returns) here_.stack_offset += 8;
    if (instruction.role == Role::CALLS) {
      push_value(immediate(static_cast<std::int64_t>(instruction.next())));
      set_marks(marks_of_memory(stack_top()), 0);
    }
    if (target.mem.base == ZYDIS_REGISTER_RSP) target.mem.displacement -= here_.stack_offset;
    settle_stack();
    buffer_.leave({known ? Exit::DIRECT : Exit::INDIRECT,
                   {known.value_or(0), here_.marked},
                   instruction.pc,
                   !known || instruction.role != Role::JUMPS,
                   target});
  }

  Entry here_;
  const Executable& executable_;
  AddressSpace& space_;
  Address fs_base_;
  Disassembly& disassembly_;
  CodeBuffer& buffer_;
  Assembler& code_ = buffer_.code;
  Operand memory_{};  // Of the instruction at hand.
  // Vector marks are always up to date. These many low bytes of each are known to have none.
  std::array<int, REGISTERS> defined_vector_bytes_{};
};

}  // namespace

Operand resolve_memory(const Instruction& instruction, Address fs_base) {
  const auto& address = instruction.memory()->mem;
  const bool relative = address.base == ZYDIS_REGISTER_RIP;
  const Address origin =
      (relative ? instruction.next() : 0) +
      (address.segment == ZYDIS_REGISTER_FS && instruction.mnemonic != ZYDIS_MNEMONIC_LEA ? fs_base
                                                                                          : 0);
  Operand place =
      memory(static_cast<std::int64_t>(origin + Address(address.disp.value)),
             instruction.memory()->size / 8, relative ? ZYDIS_REGISTER_NONE : address.base);
  place.mem.index = address.index;
  place.mem.scale = address.index == ZYDIS_REGISTER_NONE ? 0 : address.scale;
  return place;
}

Block translate(Entry entry, const Executable& executable, AddressSpace& space, Address fs_base,
                Disassembly& disassembly, CodeBuffer& buffer) {
  return BlockTranslator(entry, executable, space, fs_base, disassembly, buffer).run();
}

}  // namespace kinghunt::x86
