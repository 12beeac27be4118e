#include "verifier/search/ledger.hpp"

#include <algorithm>
#include <set>

#include "strategy/symmetry.hpp"

namespace kinghunt {

void Ledger::enter_notable(Witness start) {
  if (start.outcome.lost()) {
    start.weight = std::max<std::uint64_t>(start.weight, 1);
    losses.try_emplace(start.outcome.cause(), Losses{start}).first->second.starts += start.weight;
    weights_[index(0, start.position.king)] += start.weight;
  } else if (start.weight != 0) {
    longest = start;
    weights_.resize(index(start.outcome.moves() + 1, {-reach_, -reach_}));
    weights_[index(start.outcome.moves(), start.position.king)] += start.weight;
  }
}

void Ledger::add(const Ledger& other) {
  weights_.resize(std::max(weights_.size(), other.weights_.size()));
  for (std::size_t i = 0; i < other.weights_.size(); ++i) weights_[i] += other.weights_[i];
  if (std::pair(other.longest.outcome.moves(), longest.rank) >
      std::pair(longest.outcome.moves(), other.longest.rank)) {
    longest = other.longest;
  }
  for (const auto& [cause, added] : other.losses) {
    Losses& sum = losses.try_emplace(cause, Losses{added.first}).first->second;
    if (added.first.rank < sum.first.rank) sum.first = added.first;
    sum.starts += added.starts;
  }
}

Tally Ledger::tally(bool oriented) const {
  Tally tally;
  for (int y = -reach_; y <= reach_; ++y) {
    for (int x = -reach_; x <= reach_; ++x) {
      KingOffset offset{.lost = weights_[index(0, {x, y})]};
      for (int moves = 1; moves <= longest.outcome.moves(); ++moves) {
        const std::uint64_t starts = weights_[index(moves, {x, y})];
        if (starts == 0) continue;
        tally.mate_lengths[moves] += starts;
        offset.won += starts;
        offset.longest_mate = moves;
      }
      if (offset.won + offset.lost == 0) continue;

      std::set<Square> images;
      for (int i = 0; i < (oriented ? SYMMETRIES : 1); ++i) images.insert(Symmetry{i}({x, y}));
      offset.won /= images.size();
      offset.lost /= images.size();
      for (const Square image : images) tally.king_offsets[image] = offset;
    }
  }
  return tally;
}

}  // namespace kinghunt
