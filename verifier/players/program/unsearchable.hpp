#pragma once

#include <optional>
#include <string>

#include "verifier/players/program/inputs.hpp"
#include "verifier/system/errors.hpp"

namespace kinghunt {

// The program cannot be proved. `what` completes "the program ...".
class Unsearchable : public Unprovable {
 public:
  explicit Unsearchable(const std::string& what, std::optional<Inputs> in_game = {},
                        bool about_surroundings = false)
      : Unprovable("the program " + what),
        game(std::move(in_game)),
        looks_outside(about_surroundings) {}

  std::optional<Inputs> game;  // In which it happened. The real process may well lose it.
  bool looks_outside;          // It can still be searched for faults, in fixed surroundings.
};

}  // namespace kinghunt
