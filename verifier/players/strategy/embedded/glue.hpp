// Comes after a strategy, and makes a Module of it.
#pragma once

#include <type_traits>

#include "game_loop.hpp"
#include "module.hpp"
#include "rule_list.hpp"

// Use it once, when all RULEs have been counted.
#define KINGHUNT_MODULE(play) kinghunt::module_of<decltype(&(play)), (play), __COUNTER__>()

namespace kinghunt {
namespace {

template <class Play, Play PLAY, int RULES>
void play_batch(Batch& batch) {
  using Memory = decltype(kinghunt::memory_of(PLAY));
  static_assert(sizeof(Memory) <= sizeof(StrategyMemory), "Memory may have at most 16 bytes");
  static_assert(
      std::is_trivially_copy_constructible<Memory>::value,
      "Memory must be plain data: no container, destructor, copy constructor or virtual function");

  StrategyTurn* const turns = batch.turns;
  const int count = batch.count;
  const volatile int& ticks = *batch.ticks;
  for (int i = 0; i < count && (i == 0 || ticks == 0); ++i) {
    batch.current = i;
    asm volatile("" ::: "memory");  // No write of one turn may be put off until another.
    StrategyTurn& turn = turns[i];
    Memory memory{};
    if (turn.previous)
      __builtin_memcpy(static_cast<void*>(&memory), &turn.previous->memory, sizeof memory);
    const Decision decision = kinghunt::decide(PLAY, turn.position, memory);
    const int rule = 0 < decision.rule && decision.rule <= RULES ? decision.rule : 0;
    turn.decision = {decision.move, static_cast<short>(rule), NoMove::NONE};
    if (!std::is_empty<Memory>::value) {
      turn.memory = {};
      __builtin_memcpy(&turn.memory, &memory, sizeof memory);
    }
  }
}

template <class Play, Play PLAY, int RULES>
constexpr Module module_of() {
  return {play_batch<Play, PLAY, RULES>, kinghunt_rules::sites,
          RULES < kinghunt_rules::MAX_RULES ? RULES : kinghunt_rules::MAX_RULES};
}

}  // namespace
}  // namespace kinghunt
