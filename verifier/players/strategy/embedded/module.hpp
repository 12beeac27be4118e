// What passes between the verifier and a compiled strategy, built in or loaded.
#pragma once

#include "kinghunt.hpp"
#include "rule_site.hpp"
#include "verifier/search/embedded/response.hpp"

namespace kinghunt {

struct alignas(16) StrategyMemory {
  unsigned long long words[2];

  bool operator==(const StrategyMemory& other) const {
    return words[0] == other.words[0] && words[1] == other.words[1];
  }
};

struct MemoCell;

struct StrategyTurn {
  Position position;
  Square input;
  Response decision;
  StrategyMemory memory;         // After the decision.
  const StrategyTurn* previous;  // Null at move 1.
  MemoCell* key;                 // For the search.
};

// Turns go over in batches, so that the cost of a guarded call is shared.
struct Batch {
  StrategyTurn* turns;
  int count;
  const volatile int* ticks;  // The batch ends early once this is not 0.
  volatile int current;       // The last turn that was begun.
};

struct Module {
  void (*play)(Batch&);
  const kinghunt_rules::Site* rules;  // Rule n is at n - 1.
  int rule_count;
};

}  // namespace kinghunt
