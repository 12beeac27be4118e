#include "verifier/players/program/x86/code_cache.hpp"

#include <algorithm>

#include "verifier/players/program/x86/refusal.hpp"

namespace kinghunt::x86 {
namespace {

constexpr std::ptrdiff_t JUMP_BYTES = 5;
constexpr std::size_t MAX_LINEAR_SEARCH = 4;

Operand address_operand(Address address) { return immediate(static_cast<std::int64_t>(address)); }

}  // namespace

CodeCache::CodeCache(const Executable& executable, AddressSpace& space, Address fs_base,
                     Disassembly& disassembly, std::function<void(const Block&)> on_new_block)
    : executable_(executable),
      space_(space),
      fs_base_(fs_base),
      disassembly_(disassembly),
      on_new_block_(std::move(on_new_block)) {}

const std::uint8_t* CodeCache::find_or_translate(Entry entry) {
  if (const auto known = blocks_.find(entry); known != blocks_.end()) return known->second;
  const Block block = translate(entry, executable_, space_, fs_base_, disassembly_, buffer);
  on_new_block_(block);
  return blocks_[entry] = block.code;
}

const std::uint8_t* CodeCache::link(Exit& exit, Address target) {
  if (exit.drops_flags && disassembly_.live_flags(target) != 0)
    refuse("keeps the processor's flags across a call, a return or an indirect jump");
  Entry to = exit.to;
  to.pc = target;
  if (exit.kind == Exit::DIRECT) {
    link_direct(exit);
  } else {
    link_indirect(exit, to);
  }
  return find_or_translate(to);
}

// A new block takes the place of a jump at the end of the code. So the path that is taken first
// becomes straight code.
void CodeCache::link_direct(Exit& exit) {
  Exit& last = *buffer.exits.back();
  const bool extends = !blocks_.contains(exit.to) && last.kind == Exit::DIRECT &&
                       last.jump == buffer.code.next && last.condition == ALWAYS;
  if (extends && exit.condition != ALWAYS && exit.from != 0 && exit.from == last.from &&
      exit.jump == last.jump - JUMP_BYTES) {
    // The branch was taken. Negate it, so that it is the other way that jumps.
    exit.jump[-JUMP_BYTES] ^= 1;
    std::swap(exit.jump, last.jump);
    last.condition = static_cast<Condition>(exit.condition ^ 1);
    exit.condition = ALWAYS;
    Assembler::aim(last.jump, last.stub);
  }
  if (extends && exit.jump == buffer.code.next) {
    buffer.code.next -= JUMP_BYTES;
    exit.jump = nullptr;
    find_or_translate(exit.to);
  } else {
    Assembler::aim(exit.jump, find_or_translate(exit.to));
  }
}

// Compares with each target that has been met, so that the processor predicts plain branches.
void CodeCache::link_indirect(Exit& exit, Entry to) {
  if (exit.jump == buffer.code.next && exit.condition == ALWAYS) {
    buffer.code.next -= JUMP_BYTES;
    buffer.code.emit(ZYDIS_MNEMONIC_CMP, {exit.target, address_operand(to.pc)});
    exit.condition = NOT_EQUAL;
    exit.jump = buffer.code.jump(NOT_EQUAL, exit.stub);
    link_direct(buffer.leave({Exit::DIRECT, to}));
    return;
  }
  exit.targets.insert(std::ranges::lower_bound(exit.targets, to.pc), to.pc);
  find_or_translate(to);
  Assembler::aim(exit.jump, buffer.code.next);
  emit_search(exit, exit.targets);
}

void CodeCache::emit_search(const Exit& exit, std::span<const Address> targets) {
  Assembler& code = buffer.code;
  if (targets.size() > MAX_LINEAR_SEARCH) {
    const std::size_t half = targets.size() / 2;
    code.emit(ZYDIS_MNEMONIC_CMP, {exit.target, address_operand(targets[half])});
    std::uint8_t* const to_lower = code.jump(BELOW);
    emit_search(exit, targets.subspan(half));
    Assembler::aim(to_lower, code.next);
    return emit_search(exit, targets.first(half));
  }
  for (const Address target : targets) {
    code.emit(ZYDIS_MNEMONIC_CMP, {exit.target, address_operand(target)});
    code.jump(EQUAL, blocks_.at({target, exit.to.marked}));
  }
  code.jump(ALWAYS, exit.stub);
}

}  // namespace kinghunt::x86
