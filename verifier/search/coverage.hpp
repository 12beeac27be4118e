#pragma once

#include <array>
#include <vector>

#include "reports/result.hpp"
#include "verifier/search/player.hpp"

namespace kinghunt {

// One thread's count of the rules that fire in a shell.
class Coverage {
 public:
  void count(const Position& position, const Response& decision) {
    const auto rule = static_cast<std::size_t>(decision.rule);
    ++fired_[rule];
    if (wants_example_[rule]) [[unlikely]]
      offer_example(rule, position, decision.move);
  }

  // Rules that have fired in an earlier shell keep their example from there.
  void begin_shell(int radius, const std::vector<RuleUse>& so_far);
  [[nodiscard]] Tally tally() const;

 private:
  void offer_example(std::size_t rule, const Position& position, Move move);

  std::array<std::uint64_t, RULE_NUMBERS> fired_{};
  std::array<bool, RULE_NUMBERS> wants_example_{};
  std::vector<RuleUse> examples_;
  int radius_ = 0;
};

}  // namespace kinghunt
