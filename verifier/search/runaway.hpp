// Follows the game in which Black always takes its first reply, without the memo.
//
// That reply leads away from an oriented white king. If White only gives chase, the game neither
// ends nor repeats, and other games meet it only near its start. A memo of all its states would
// take gigabytes.
#pragma once

#include <algorithm>
#include <vector>

#include "verifier/search/questioner.hpp"

namespace kinghunt {

// Whether that game goes on for `moves` more moves after `first`, and no state recurs in it.
template <SearchablePlayer P, PlayerTurn Turn>
bool runs_away(Questioner<P>& questioner, const Turn& first, int moves, std::vector<Turn>& line) {
  line.resize(static_cast<std::size_t>(moves) + 1);
  line[0] = first;
  Position position{};
  for (Turn* turn = line.data();; ++turn) {
    if (!is_legal(turn->position, turn->decision.move)) return false;
    position = after(turn->position, turn->decision.move);
    const Steps steps = replies(position);
    if (status(position, steps) != Status::PLAYING) return false;
    if (turn == &line.back()) break;
    ask(*turn, position, Steps{Steps::bit(*steps)}, turn + 1);
    questioner.play_without_key(turn[1]);
  }
  // Once a state recurs the game goes round, so the last state recurs too.
  return std::none_of(line.begin(), line.end() - 1, [&](const Turn& turn) {
    return after(turn.position, turn.decision.move) == position &&
           turn.memory == line.back().memory;
  });
}

}  // namespace kinghunt
