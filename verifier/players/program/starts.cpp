#include "verifier/players/program/starts.hpp"

namespace kinghunt {

Board random_start(int radius, std::mt19937_64& random) {
  const bool favours_edge = random() % 2 == 0;
  const auto coordinate = [&] {
    if (favours_edge && random() % 2 == 0) return random() % 2 == 0 ? radius : -radius;
    return static_cast<int>(random() % static_cast<unsigned>(2 * radius + 1)) - radius;
  };
  for (;;) {
    Board board{};
    for (Square* piece : {&board.black, &board.rook1, &board.rook2, &board.king}) {
      *piece = {coordinate(), coordinate()};
    }
    if (is_legal_start(relative(board))) return board;
  }
}

}  // namespace kinghunt
