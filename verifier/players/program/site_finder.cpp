#include "verifier/players/program/site_finder.hpp"

#include <cstring>
#include <set>

namespace kinghunt {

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
    if (function != nullptr && !functions.insert(function).second) frames.resize(i);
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
