#include "verifier/hunt/atlas.hpp"

#include <xxhash.h>

#include <algorithm>
#include <array>

namespace kinghunt {
namespace {

constexpr int CLOSE = 3;
constexpr int NEAR = 6;

template <class... Parts>
std::uint64_t hash(std::uint64_t tag, const Parts&... parts) {
  ((tag = XXH3_64bits_withSeed(&parts, sizeof parts, tag)), ...);
  return tag;
}

struct Feature {
  std::uint64_t hash;
  double weight;
};

auto features_of(const Turn& turn) {
  const Position exact = relative(turn.board);
  const Position close = blur(exact, CLOSE);
  const Position near = blur(exact, NEAR);
  // A solution's opening is other code than its ending.
  const bool first = turn.number == 1;
  // Nearly all the cases that code must tell apart arise where the kings meet.
  const double contact = !first && distance(exact.king) <= CLOSE ? 2 : 0.5;
  return std::to_array<Feature>({
      {hash(1, exact), contact / 2},
      {hash(2, close, first), 1.5 * contact},
      {hash(3, near), contact},
      {hash(4, exact.king, first), 3},
      {hash(5, exact.rook1, first), 1},
      {hash(6, exact.rook2, first), 1},
      {hash(7, close.rook1, close.rook2, first), 1},
      {hash(8, close.rook1, exact.king), contact / 2},
      {hash(9, close.rook2, exact.king), contact / 2},
      {hash(10, turn.board.black), 2},
      {hash(11, exact.rook1 - exact.rook2, first), first ? 1 : 0.25},
      {hash(12, turn.board), 0.25},
      {hash(13, exact.king, turn.last_reply, turn.reply_before), contact / 2},
      {hash(14, turn.number, turn.last_reply), 2},
  });
}

}  // namespace

std::vector<Turn> turns_of(const Game& game) {
  std::vector<Turn> turns = {{game.start}};
  for (std::size_t ply = 0; ply < game.replies.size(); ++ply) {
    turns.push_back(turns.back().then(game.moves[ply], game.replies[ply]));
  }
  return turns;
}

Position blur(const Position& position, int reach) {
  const auto pull_in = [&](Square s) {
    return Square{std::clamp(s.x, -reach, reach), std::clamp(s.y, -reach, reach)};
  };
  return {pull_in(position.rook1), pull_in(position.rook2), position.king};
}

double Atlas::novelty(const Turn& turn) const {
  double sum = 0;
  for (const Feature& feature : features_of(turn)) {
    const double visits = visits_[feature.hash % visits_.size()];
    sum += feature.weight / (1 + 3 * visits);
  }
  return sum;
}

int Atlas::resistance(const Position& position) const {
  for (const std::uint64_t key : {hash(1, position), hash(2, blur(position, NEAR))}) {
    if (const int moves = moves_needed_[key % SLOTS]) return moves;
  }
  return distance(position.king) + NEAR;
}

void Atlas::visit(const Turn& turn) {
  for (const Feature& feature : features_of(turn)) {
    std::uint8_t& visits = visits_[feature.hash % visits_.size()];
    if (visits < UINT8_MAX) ++visits;
  }
}

void Atlas::record(const Game& game) {
  starts_.add(hash(0, game.start));
  for (const Turn& turn : turns_of(game)) {
    visit(turn);
    const Position position = relative(turn.board);
    positions_.add(hash(0, position));
    const auto moves = static_cast<std::uint8_t>(std::ssize(game.moves) - turn.number + 1);
    for (const std::uint64_t key : {hash(1, position), hash(2, blur(position, NEAR))}) {
      moves_needed_[key % SLOTS] = std::max(moves_needed_[key % SLOTS], moves);
    }
  }
}

void Atlas::Census::add(std::uint64_t hash) {
  if (!seen[hash % seen.size()]) ++count;
  seen[hash % seen.size()] = true;
}

}  // namespace kinghunt
