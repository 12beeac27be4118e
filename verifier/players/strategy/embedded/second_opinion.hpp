// The main program of a strategy's sanitized build. It asks again what the proof's build was asked.
#pragma once

#include "glue.hpp"

extern "C" __attribute__((used)) inline const char* __asan_default_options() {
  return "detect_leaks=0";
}

namespace kinghunt {

// The file holds pairs of turns: the one before (with no move at move 1), and the one to repeat.
inline int give_second_opinion(const Module& module, const char* path) {
  std::FILE* file = std::fopen(path, "rb");
  if (file == nullptr) return 1;
  const int ticks = 0;
  StrategyTurn pair[2];
  while (std::fread(pair, sizeof pair, 1, file) == 1) {
    StrategyTurn turn = pair[1];
    turn.previous = pair[0].decision.move ? &pair[0] : nullptr;
    Batch batch{&turn, 1, &ticks, 0};
    module.play(batch);
    if (turn.decision.move == pair[1].decision.move && turn.memory == pair[1].memory) continue;
    const Position& p = turn.position;
    std::fprintf(stderr,
                 "\nSUMMARY: two builds disagree with the rooks on (%d, %d) and (%d, %d) and the "
                 "king on (%d, %d); look for an uninitialised variable\n",
                 p.rook1.x, p.rook1.y, p.rook2.x, p.rook2.y, p.king.x, p.king.y);
    return 1;
  }
  return 0;
}

}  // namespace kinghunt
