// Translates each block when it is first reached, and links the blocks to each other.
#pragma once

#include <functional>
#include <map>

#include "verifier/players/program/x86/translator.hpp"

namespace kinghunt::x86 {

class CodeCache {
 public:
  // `on_new_block` is called for each translation, before it runs.
  CodeCache(const Executable& executable, AddressSpace& space, Address fs_base,
            Disassembly& disassembly, std::function<void(const Block&)> on_new_block);

  // For a run that starts with no push or pop pending.
  const std::uint8_t* code_for(Address pc, std::uint16_t marked, Entry::Mode mode) {
    const std::uint64_t name = pc << 24 | std::uint64_t{marked} << 8 | mode;
    Recent& recent = recent_[name * 0x9E37'79B9'7F4A'7C15 >> 56];
    if (recent.name != name) recent = {name, find_or_translate({pc, marked, mode})};
    return recent.code;
  }

  // Makes a DIRECT or INDIRECT exit go straight to `target` from now on. Returns the code there.
  const std::uint8_t* link(Exit& exit, Address target);

  CodeBuffer buffer;

 private:
  struct Recent {
    std::uint64_t name = 0;
    const std::uint8_t* code = nullptr;
  };

  const std::uint8_t* find_or_translate(Entry entry);
  void link_direct(Exit& exit);
  void link_indirect(Exit& exit, Entry to);
  void emit_search(const Exit& exit, std::span<const Address> targets);

  const Executable& executable_;
  AddressSpace& space_;
  Address fs_base_;
  Disassembly& disassembly_;
  std::function<void(const Block&)> on_new_block_;
  std::map<Entry, const std::uint8_t*> blocks_;
  std::array<Recent, 256> recent_{};
};

}  // namespace kinghunt::x86
