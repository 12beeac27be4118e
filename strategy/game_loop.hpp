// How a submission plays: the rehearsal, then the contest's protocol around the adapter.
#pragma once

#include <cstdio>

#include "adapter.hpp"
#include "kinghunt.hpp"

#if __GNUC__ >= 11 && !defined(__clang__)
#define KINGHUNT_CLEAR_PADDING(variable) __builtin_clear_padding(&(variable))
#else
#define KINGHUNT_CLEAR_PADDING(variable)
#endif

namespace kinghunt {

struct NoMemory {};

// Only their types matter: they tell which form of play() a strategy has.
template <class P>
NoMemory memory_of(Decision (*play)(P));
template <class P, class Memory>
Memory memory_of(Decision (*play)(P, Memory&));

// Turning a step near the ends of int would overflow. It is just as illegal when it is cut.
inline Decision bounded(Decision decision) {
  constexpr int BOUND = 1000000000;
  Square& step = decision.move.step;
  if (!within(step, BOUND)) step = {sign(step.x) * BOUND, sign(step.y) * BOUND};
  return decision;
}

template <class Play>
Decision decide(Play play, const Position p, NoMemory& /*kept*/) {
  return kinghunt::bounded(play(p));
}

// Only the values of Memory's members last from move to move: not its address, nor its padding.
template <class Play, class Memory>
Decision decide(Play play, const Position p, Memory& kept) {
  Memory memory = kept;
  KINGHUNT_CLEAR_PADDING(memory);
  const Decision decision = kinghunt::bounded(play(p, memory));
  KINGHUNT_CLEAR_PADDING(memory);
  __builtin_memcpy(static_cast<void*>(&kept), &memory, sizeof memory);
  return decision;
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
    rehearse(game, [&](const Position& p) { return kinghunt::decide(play, p, memory).move; });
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
    const Move move = adapter.play(kinghunt::decide(play, adapter.position(), memory).move);
    std::fprintf(judge, "%s %d %d\n", name_of(move.piece), move.step.x, move.step.y);
    std::fflush(judge);
    if (!read_square(step) || step == Square{0, 0}) return;
  }
}

}  // namespace kinghunt
