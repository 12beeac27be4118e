#include "verifier/hunt/novelty.hpp"

#include <array>

namespace kinghunt {
namespace {

struct Feature {
  std::uint64_t key;
  double weight;

  [[nodiscard]] double novelty(int visits) const { return weight / (1 + 3 * visits); }
};

auto features_of(const GameState& state) {
  constexpr int CLOSE = 3;
  constexpr int NEAR = 6;
  const Position exact = relative(state.board);
  const Position close = with_rooks_clamped(exact, CLOSE);
  const Position near = with_rooks_clamped(exact, NEAR);
  // A solution's opening is other code than its ending.
  const bool first = state.number == 1;
  // Nearly all the cases that code must tell apart arise where the kings meet.
  const double contact = !first && distance(exact.king) <= CLOSE ? 2 : 0.5;
  const Position lines{line_of(exact.rook1), line_of(exact.rook2), exact.king};
  const Position directions{clamped(lines.rook1, 1), clamped(lines.rook2, 1),
                            clamped(exact.king, 1)};
  const Square region{state.board.black.x >> 3, state.board.black.y >> 3};  // Of 8 by 8 squares.
  return std::to_array<Feature>({
      {table_key(1, exact), contact / 2},
      {table_key(2, close, first), 1.5 * contact},
      {table_key(3, near), contact},
      {table_key(4, exact.king, first), 3},
      {table_key(5, exact.rook1, first), 1},
      {table_key(6, exact.rook2, first), 1},
      {table_key(7, close.rook1, close.rook2, first), 1},
      {table_key(8, close.rook1, exact.king), contact / 2},
      {table_key(9, close.rook2, exact.king), contact / 2},
      {table_key(10, state.board.black), 2},
      {table_key(11, exact.rook1 - exact.rook2, first), first ? 1 : 0.25},
      {table_key(12, state.board), 0.25},
      {table_key(13, exact.king, state.last_reply, state.reply_before), contact / 2},
      {table_key(14, state.number, state.last_reply), 2},
      {table_key(15, state.board.black, directions), 2},
      {table_key(16, lines, region), contact},
      {table_key(17, state.number, region, directions.king), 1},
  });
}

}  // namespace

double Novelty::of(const GameState& state) const {
  double sum = 0;
  for (const Feature& feature : features_of(state)) {
    sum += feature.novelty(visits_[feature.key & (visits_.size() - 1)]);
  }
  return sum;
}

double Novelty::visit(const GameState& state) {
  double sum = 0;
  for (const Feature& feature : features_of(state)) {
    std::uint8_t& visits = visits_[feature.key & (visits_.size() - 1)];
    sum += feature.novelty(visits);
    if (visits < UINT8_MAX) ++visits;
  }
  return sum;
}

}  // namespace kinghunt
