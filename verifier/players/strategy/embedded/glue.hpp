// Makes a Module of the strategy that follows it. It comes before any other of our headers.
#pragma once

// Each RULE instantiates Listed, whose initialiser runs at start-up whether or not the rule fires.
#define KINGHUNT_NUMBER_RULE(name, number)                                        \
  [] {                                                                            \
    struct Site {                                                                 \
      static ::kinghunt::RuleSite get() { return {"" name, __FILE__, __LINE__}; } \
    };                                                                            \
    static_cast<void>(&::kinghunt::Listed<Site, number>::DONE);                   \
    return number;                                                                \
  }()

#include "game_loop.hpp"
#include "module.hpp"

namespace kinghunt {
namespace {

inline constexpr int MAX_RULES = 255;
RuleSite rule_sites[MAX_RULES];  // NOLINT(misc-definitions-in-headers): one list per strategy.

template <class Site, int NUMBER>
struct Listed {
  static_assert(NUMBER <= MAX_RULES, "a strategy may have at most 255 RULEs");
  static inline const RuleSite DONE = rule_sites[NUMBER - 1] = Site::get();
};

template <auto PLAY, int RULES>
void play_batch(Batch& batch) {
  using Memory = decltype(memory_of(PLAY));
  static_assert(sizeof(Memory) <= sizeof(StrategyMemory), "Memory may have at most 16 bytes");
  static_assert(__is_trivially_copyable(Memory), "Memory must be plain data, without containers");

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
    const Decision decision = decide(PLAY, turn.position, memory);
    const int rule = 0 < decision.rule && decision.rule <= RULES ? decision.rule : 0;
    turn.decision = {decision.move, static_cast<short>(rule), NoMove::NONE};
    if constexpr (!__is_empty(Memory)) {
#if __has_builtin(__builtin_clear_padding)
      __builtin_clear_padding(&memory);  // Stray padding would keep equal states apart.
#endif
      turn.memory = {};
      __builtin_memcpy(&turn.memory, &memory, sizeof memory);
    }
  }
}

// RULES is __COUNTER__, read after the strategy.
template <auto PLAY, int RULES>
constexpr Module MODULE{play_batch<PLAY, RULES>, rule_sites, RULES < MAX_RULES ? RULES : MAX_RULES};

}  // namespace
}  // namespace kinghunt
