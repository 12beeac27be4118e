// The main program of a strategy's sanitized build. It asks again what the proof's build was asked.
#pragma once

#include <cstdio>
#include <cstdlib>

#include "game_loop.hpp"

namespace kinghunt {

// The moves of a tree of games, in depth-first order.
struct RecordedMove {
  int number;  // In its game, from 1.
  Position position;
  Move move;
};

template <class Play>
int give_second_opinion(Play play, std::FILE* record) {
  kinghunt::rehearse_all(play);
  using Memory = decltype(kinghunt::memory_of(play));
  char memory_after[256][sizeof(Memory)];  // By move number.
  RecordedMove expected{};
  while (std::fread(&expected, sizeof expected, 1, record) == 1) {
    Memory memory{};
    if (expected.number > 1)
      __builtin_memcpy(static_cast<void*>(&memory), memory_after[expected.number - 1],
                       sizeof memory);
    const Position& p = expected.position;
    const Move move = kinghunt::decide(play, p, memory).move;
    __builtin_memcpy(memory_after[expected.number], &memory, sizeof memory);
    if (move == expected.move) continue;
    std::fprintf(stderr,
                 "\nSUMMARY: two builds disagree with the rooks on (%d, %d) and (%d, %d) and the "
                 "king on (%d, %d); look for unset memory, or a move that depends on an address\n",
                 p.rook1.x, p.rook1.y, p.rook2.x, p.rook2.y, p.king.x, p.king.y);
    return 1;
  }
  return 0;
}

}  // namespace kinghunt
