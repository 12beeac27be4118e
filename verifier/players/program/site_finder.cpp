#include "verifier/players/program/site_finder.hpp"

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

std::size_t SiteFinder::Node::child(std::uint64_t word) const {
  for (const auto& [choice, node] : children) {
    if (choice == word) return node;
  }
  return 0;
}

Site& SiteFinder::find(x86::AddressSpace& space, x86::Address pc) {
  const std::uint64_t first_word = space.context().values.general[x86::RSP] << 32 | pc;
  std::uint64_t word = first_word;
  for (std::size_t node = 0; (node = nodes_[node].child(word)) != 0;) {
    if (nodes_[node].site != nullptr) return *nodes_[node].site;
    if (is_dead(space, nodes_[node].slot)) {
      Site* const known = nodes_[node].site_if_dead;
      Site* const site = known != nullptr ? known : &add(space, pc, first_word);
      nodes_[node].site_if_dead = site;
      return *site;
    }
    std::memcpy(&word, space.values(nodes_[node].slot), sizeof word);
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
      frames[i] = {frames[i].pc, frames[i].stack_pointer, frames[i].frame_pointer};
      frames.resize(i + 1);
    }
  }
  Site& site = liveness_.site_for(frames);

  std::size_t node = 0;
  for (std::size_t i = 0; i < frames.size(); ++i) {
    const std::uint64_t word = i == 0 ? first_word : frames[i].pc + 1;
    const bool is_last = i + 1 == frames.size();
    const x86::Address slot = is_last ? 0 : frames[i].base - 8;
    if (nodes_[node].child(word) == 0) {
      nodes_[node].children.emplace_back(word, nodes_.size());
      nodes_.push_back({slot, is_last ? &site : nullptr});
    }
    node = nodes_[node].child(word);
    if (nodes_[node].slot != slot) break;  // A frame of varying size. It gets no short cut.
  }
  return site;
}

}  // namespace kinghunt
