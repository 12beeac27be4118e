#include "reports/pace.hpp"

#include "reports/transcript.hpp"

namespace kinghunt {

std::vector<Pace> pace_of(const Game& game, const MovesNeeded& moves_needed) {
  if (!moves_needed || game.moves.size() < 2) return {};
  const std::vector<Board> boards = boards_of(game);
  std::vector<Pace> pace(game.moves.size());
  for (std::size_t move = 0; 2 * move < boards.size(); ++move) {
    const std::optional<int> needed = moves_needed(boards[2 * move]);
    if (move < pace.size()) pace[move].needed = needed;
    if (move == 0) continue;
    Pace& last = pace[move - 1];
    last.wasted = needed.has_value() && last.needed.has_value() && needed >= last.needed;
  }
  return pace;
}

std::string to_text(const Pace& pace) {
  return (pace.needed ? std::to_string(*pace.needed) : "-") + (pace.wasted ? "?" : "");
}

}  // namespace kinghunt
