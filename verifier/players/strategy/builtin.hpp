// The strategies of strategy/builtin/, linked in so that they need no compiler.
#pragma once

#include <string_view>

#include "verifier/players/strategy/embedded/module.hpp"

namespace kinghunt {

extern const Module BEST_STRATEGY;
extern const Module SIMPLE_STRATEGY;

inline constexpr std::string_view DEFAULT_STRATEGY = "best";

// Null if there is none of that name.
inline const Module* find_builtin(std::string_view name) {
  return name == "best" ? &BEST_STRATEGY : name == "simple" ? &SIMPLE_STRATEGY : nullptr;
}

}  // namespace kinghunt
