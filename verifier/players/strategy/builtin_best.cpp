#include "verifier/players/strategy/embedded/glue.hpp"

#define play play_best
#include "strategy/builtin/best.cpp"  // NOLINT(bugprone-suspicious-include)
#undef play

#include "verifier/players/strategy/builtin.hpp"

const kinghunt::Module kinghunt::BEST_STRATEGY = KINGHUNT_MODULE(play_best);
