// What a player does when it is asked for a move. Compiled strategies fill this in too.
#pragma once

#include "board.hpp"

namespace kinghunt {

// Why a player gave no move.
enum class NoMove : short {
  NONE,  // It gave one, which need not be legal.
  CRASH,
  HANG,
  PROTOCOL,
  HIDDEN_STATE  // It changed state that the search cannot see. That is no loss, but ends a proof.
};

struct Response {
  Move move;   // Move{} if there is none.
  short rule;  // The rule that chose the move, from 1; 0 if it has no name.
  NoMove no_move;
};

}  // namespace kinghunt
