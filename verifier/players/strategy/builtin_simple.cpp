#include "verifier/players/strategy/embedded/glue.hpp"

#define play play_simple
#include "strategy/builtin/simple.cpp"  // NOLINT(bugprone-suspicious-include)
#undef play

#include "verifier/players/strategy/builtin.hpp"

const kinghunt::Module kinghunt::SIMPLE_STRATEGY = KINGHUNT_MODULE(play_simple);
