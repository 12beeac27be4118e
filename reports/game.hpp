// One game, in the judge's coordinates and with the judge's names for the rooks.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "strategy/board.hpp"

namespace kinghunt {

enum class Failure {
  ILLEGAL_MOVE,
  ROOK_CAPTURED,
  STALEMATE,
  TOO_LONG,
  ENDLESS,
  CRASH,
  HANG,
  PROTOCOL
};

inline constexpr std::array<std::string_view, 8> FAILURE_NAMES = {
    "illegal-move", "rook-captured", "stalemate", "too-long",
    "endless",      "crash",         "hang",      "protocol"};

constexpr std::string_view name_of(Failure kind) {
  return FAILURE_NAMES.at(static_cast<std::size_t>(kind));
}

struct Game {
  Board start{};
  std::vector<Move> moves;
  std::vector<std::string> rules;  // One per move; empty if no named rule chose it.
  std::vector<Square> replies;     // One fewer than moves, unless White failed to answer the last.
};

struct Counterexample {
  Failure kind{};
  std::string cause;  // One line.
  Game game;
  int line = 0;  // The line of the player's source that printed the losing move; 0 if unknown.
};

}  // namespace kinghunt
