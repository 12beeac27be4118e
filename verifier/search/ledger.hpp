#pragma once

#include <cstdint>
#include <map>
#include <ranges>
#include <vector>

#include "reports/result.hpp"
#include "verifier/search/outcome.hpp"

namespace kinghunt {

// A start worth showing, as the search met it.
struct Witness {
  Rank rank = 0;
  Position position{};
  Square black{};
  Outcome outcome;
  std::uint64_t weight = 0;
};

// One thread's account of the starts in a shell. Entries come in the order of their ranks.
class Ledger {
 public:
  struct Losses {
    Witness first;
    std::uint64_t starts = 0;
  };

  explicit Ledger(int radius)
      : reach_(2 * radius), side_(2 * reach_ + 1), weights_(index(1, {-reach_, -reach_})) {}

  void enter(Rank rank, const Position& position, Square black, std::uint64_t weight,
             Outcome outcome) {
    // Any loss has greater bits than any win.
    if (outcome.bits() > longest.outcome.bits()) [[unlikely]] {
      enter_notable({rank, position, black, outcome, weight});
    } else {
      weights_[index(outcome.bits(), position.king)] += weight;
    }
  }

  void add(const Ledger& other);

  // The mate lengths and the king offsets. Oriented starts are spread over their images.
  [[nodiscard]] Tally tally(bool oriented) const;

  // Hands each member to `visit`, which may save it or fill it in.
  template <class Visit>
  void transfer(Visit& visit) {
    std::vector listed(std::from_range, std::views::values(losses));
    visit(longest);
    visit(weights_);
    visit(listed);
    for (const Losses& sum : listed) losses[sum.first.outcome.cause()] = sum;
  }

  Witness longest;
  std::map<int, Losses> losses;  // By cause.

 private:
  [[nodiscard]] std::size_t index(int moves, Square king) const {
    return static_cast<unsigned>((moves * side_ + king.y + reach_) * side_ + king.x + reach_);
  }
  void enter_notable(Witness start);

  int reach_;
  int side_;
  // Starts by mate length and king offset; length 0 is lost. One addition feeds both charts.
  std::vector<std::uint64_t> weights_;
};

}  // namespace kinghunt
