// Makes a lost game easier to read.
#pragma once

#include "verifier/hunt/game_pool.hpp"
#include "verifier/hunt/start_space.hpp"

namespace kinghunt {

// A game that is lost in the same way from a smaller or tighter start, or in fewer moves; at worst
// the same game. Each of its methods plays up to `tries` games, so only a pause can make the
// outcome vary.
Refereed shrink(Refereed lost, const StartSpace& starts, GamePool& pool, std::size_t tries);

}  // namespace kinghunt
