// How a submission plays: the rehearsal, then the contest's protocol around the adapter.
#pragma once

#include <cstdio>

#include "adapter.hpp"
#include "kinghunt.hpp"

namespace kinghunt {

struct NoMemory {};

// Only their types matter: they tell which form of play() a strategy has.
template <class P>
NoMemory memory_of(Decision (*play)(P));
template <class P, class Memory>
Memory memory_of(Decision (*play)(P, Memory&));

template <class Play>
Decision decide(Play play, const Position p, NoMemory& /*memory*/) {
  return play(p);
}
template <class Play, class Memory>
Decision decide(Play play, const Position p, Memory& memory) {
  return play(p, memory);
}

// Games played in private at start-up, so that tables built on first use are built before the real
// game. The verifier plays the same ones, and proves the strategy from the state that they leave.
constexpr int REHEARSALS = 2;

template <class Choose>
void rehearse(int game, Choose choose) {
  Position p = game == 0 ? Position{{1, 1}, {-1, 2}, {2, 0}} : Position{{7, 3}, {2, 9}, {15, 11}};
  for (int turn = 0; turn < 40; ++turn) {
    const Move move = choose(p);
    if (!is_legal(p, move) || status(after(p, move)) != Status::PLAYING) return;
    p = after(p, move);
    p = after_reply(p, *replies(p));
  }
}

template <class Play>
void rehearse_all(Play play) {
  for (int game = 0; game < REHEARSALS; ++game) {
    decltype(memory_of(play)) memory{};
    rehearse(game, [&](const Position& p) { return decide(play, p, memory).move; });
  }
}

inline bool read_square(Square& s) { return std::scanf("%d %d", &s.x, &s.y) == 2; }

template <class Play>
void play_against_judge(Play play, std::FILE* judge) {
  rehearse_all(play);
  Board start{};
  if (!read_square(start.black) || !read_square(start.rook1) || !read_square(start.rook2) ||
      !read_square(start.king)) {
    return;
  }
  Adapter adapter(start);
  decltype(memory_of(play)) memory{};
  for (Square step{};; adapter.reply(step)) {
    const Move move = adapter.play(decide(play, adapter.position(), memory).move);
    std::fprintf(judge, "%s %d %d\n", name_of(move.piece), move.step.x, move.step.y);
    std::fflush(judge);
    if (!read_square(step) || step == Square{0, 0}) return;
  }
}

}  // namespace kinghunt
