// The starts that a hunt may use.
#pragma once

#include <functional>

#include "verifier/referee/random_starts.hpp"

namespace kinghunt {

struct StartSpace {
  int radius = 0;
  // Takes a legal start within the radius to one that may be used, and leaves those as they are.
  std::function<Board(const Board&)> admit = [](const Board& start) { return start; };

  Board draw(StartKind kind, Random& random) const {
    return admit(draw_start(kind, radius, random));
  }
  Board near(const Board& start, Random& random) const {
    if (radius_of(start) > radius) return draw(StartKind::EXTREME, random);
    return admit(nudge(start, radius, random));
  }
};

}  // namespace kinghunt
