#include "verifier/players/program/site_finder.hpp"

#include <algorithm>
#include <cstring>
#include <set>

namespace kinghunt {
namespace {

// A read inside a recursion leaves the outer return addresses dead. They have their values only in
// a replay, which must find the same site as the search.
bool is_dead(const x86::AddressSpace& space, x86::Address slot) {
  std::uint64_t marks = 0;
  std::memcpy(&marks, space.marks(slot), sizeof marks);
  return marks != 0;
}

}  // namespace

SiteFinder::Node* SiteFinder::Node::child(std::uint64_t word) const {
  for (const auto& [choice, node] : children) {
    if (choice == word) return node;
  }
  return nullptr;
}

Site& SiteFinder::find(x86::AddressSpace& space, x86::Address pc) {
  const std::uint64_t first_word = space.context().values.general[x86::RSP] << 32 | pc;
  std::uint64_t word = first_word;
  for (Node* node = &nodes_.front(); (node = node->child(word)) != nullptr;) {
    if (node->site != nullptr) return *node->site;
    if (is_dead(space, node->slot)) {
      if (node->site_if_dead == nullptr) node->site_if_dead = &add(space, pc, first_word);
      return *node->site_if_dead;
    }
    std::memcpy(&word, space.values(node->slot), sizeof word);
  }
  return add(space, pc, first_word);
}

Site& SiteFinder::add(x86::AddressSpace& space, x86::Address pc, std::uint64_t first_word) {
  std::vector<CallFrame> frames = image_.debug_info.backtrace(space, pc);
  // A game that recurses from move to move would have a site for each of its histories.
  std::set<const x86::Symbol*> functions;
  for (std::size_t i = 0; i < frames.size(); ++i) {
    const x86::Symbol* const function = image_.executable.symbol_at(frames[i].pc);
    if (function != nullptr && !functions.insert(function).second) {
      frames.resize(i);
    } else if (frames[i].base != 0 && is_dead(space, frames[i].base - 8)) {
      frames.resize(i + 1);
    }
  }
  // The calls that lead to main are always the same.
  const auto outermost = std::find_if(frames.rbegin(), frames.rend(), [&](const CallFrame& frame) {
    return image_.executable.is_own_code(frame.pc);
  });
  if (outermost != frames.rend()) frames.erase(outermost.base(), frames.end());
  Site& site = liveness_.site_for(frames);

  Node* node = &nodes_.front();
  for (std::size_t i = 0; i < frames.size(); ++i) {
    const std::uint64_t word = i == 0 ? first_word : frames[i].pc + 1;
    const bool is_last = i + 1 == frames.size();
    const x86::Address slot = is_last ? 0 : frames[i].base - 8;
    if (node->child(word) == nullptr)
      node->children.emplace_back(word,
                                  &nodes_.emplace_back(Node{slot, is_last ? &site : nullptr}));
    node = node->child(word);
    if (node->slot != slot) break;  // A frame of varying size. It gets no short cut.
  }
  return site;
}

}  // namespace kinghunt
