// `simple`, but with no move where it should mate. SPIN has to notice.
#pragma once

#define play play_simple
#include "strategy/builtin/simple.cpp"  // NOLINT(bugprone-suspicious-include)
#undef play

inline kinghunt::Decision play(const kinghunt::Position& p) {
  const kinghunt::Decision decision = play_simple(p);
  const bool mates = status(after(p, decision.move)) == kinghunt::Status::MATE;
  return mates ? kinghunt::Decision{} : decision;
}
