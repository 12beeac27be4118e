// The one header that a strategy includes. A strategy defines one of
//
//   Decision play(const Position& p);
//   Decision play(const Position& p, Memory& memory);
//
// `p` is relative to the black king. At move 1 the white king has 0 <= y <= x and rook2 < rook1;
// the board is never turned again, so later positions can be anything.
// `Memory` is any plain struct of up to 16 bytes. Each game starts with Memory{}.
//
// The move must depend on those two arguments alone. Tables are fine if they are filled at
// start-up and never written again.
#pragma once

#include "board.hpp"
#include "rules.hpp"
#include "symmetry.hpp"

namespace kinghunt {

struct Decision {
  Move move;
  int rule;  // Set by RULE.
};

}  // namespace kinghunt

// Names the rule that chose a move, for counterexamples and coverage:
//
//   return RULE("walk the king up", Move{KING, {-1, 0}});
#define RULE(name, ...) \
  (::kinghunt::Decision{__VA_ARGS__, KINGHUNT_NUMBER_RULE(name, __COUNTER__ + 1)})

// The verifier defines this to list the rules as well.
#ifndef KINGHUNT_NUMBER_RULE
#define KINGHUNT_NUMBER_RULE(name, number) (number)
#endif
