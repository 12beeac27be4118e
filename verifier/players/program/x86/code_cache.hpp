// Translates each block when it is first reached, and links the blocks to each other.
#pragma once

#include <functional>
#include <map>

#include "verifier/players/program/x86/translator.hpp"

namespace kinghunt::x86 {

class CodeCache {
 public:
  // `on_new_block` is called for each translation, before it runs.
  CodeCache(const Executable& executable, Address fs_base, Disassembly& disassembly,
            std::function<void(const Block&)> on_new_block);

  const std::uint8_t* code_for(Entry entry) {
    Recent& recent =
        recent_[(entry.pc ^ entry.marked * 0x9E37U >> 8 ^ entry.mode) % recent_.size()];
    if (recent.code == nullptr || recent.entry != entry) recent = {entry, find_or_translate(entry)};
    return recent.code;
  }

  // Makes a DIRECT or INDIRECT exit go straight to `target` from now on. Returns the code there.
  const std::uint8_t* link(Exit& exit, Address target);

  CodeBuffer buffer;

 private:
  struct Recent {
    Entry entry;
    const std::uint8_t* code = nullptr;
  };

  const std::uint8_t* find_or_translate(Entry entry);
  void link_direct(Exit& exit);
  void link_indirect(Exit& exit, Entry to);
  void emit_search(const Exit& exit, std::span<const Address> targets);

  const Executable& executable_;
  Address fs_base_;
  Disassembly& disassembly_;
  std::function<void(const Block&)> on_new_block_;
  std::map<Entry, const std::uint8_t*> blocks_;
  std::array<Recent, 256> recent_{};
};

}  // namespace kinghunt::x86
