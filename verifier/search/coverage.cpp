#include "verifier/search/coverage.hpp"

namespace kinghunt {

void Coverage::begin_shell(int radius, const std::vector<RuleUse>& so_far) {
  radius_ = radius;
  fired_ = {};
  examples_ = so_far;
  for (std::size_t i = 0; i < so_far.size(); ++i) wants_example_[i + 1] = so_far[i].fired == 0;
}

void Coverage::offer_example(std::size_t rule, const Position& position, Move move) {
  RuleUse& example = examples_[rule - 1];
  example = std::min(example, RuleUse{1, radius_, position, move}, is_simpler);
}

Tally Coverage::tally() const {
  Tally tally;
  tally.rule_uses.resize(examples_.size());
  for (std::size_t i = 0; i < examples_.size(); ++i) {
    if (fired_[i + 1] == 0) continue;
    tally.rule_uses[i] = examples_[i];
    tally.rule_uses[i].fired = fired_[i + 1];
  }
  return tally;
}

}  // namespace kinghunt
