// What the exhaustive search needs from a player.
#pragma once

#include <concepts>
#include <cstdint>
#include <span>

#include "strategy/kinghunt.hpp"
#include "verifier/referee/referee.hpp"
#include "verifier/search/embedded/response.hpp"
#include "verifier/search/outcome.hpp"

namespace kinghunt {

// Rules are numbered from 1; 0 is a move without a name.
inline constexpr int RULE_NUMBERS = 256;

// The response of a player that crashed, hung or broke the protocol.
constexpr Response no_decision(Failure kind) {
  return {.no_move = kind == Failure::CRASH  ? NoMove::CRASH
                     : kind == Failure::HANG ? NoMove::HANG
                                             : NoMove::PROTOCOL};
}

constexpr bool has_move(const Response& response) { return response.no_move == NoMove::NONE; }

// The outcome of a response that is not a legal move.
constexpr Outcome forfeit(const Response& response) {
  switch (response.no_move) {
    case NoMove::CRASH: return Outcome::loss(Failure::CRASH);
    case NoMove::HANG: return Outcome::loss(Failure::HANG);
    case NoMove::PROTOCOL: return Outcome::loss(Failure::PROTOCOL);
    case NoMove::HIDDEN_STATE: return Outcome::hidden_state();
    case NoMove::NONE: break;
  }
  return Outcome::loss(Failure::ILLEGAL_MOVE).chosen_by(response.rule);
}

// One question to the player, and its answer. The rest of a Turn is the player's state after
// answering. The search reuses its Turns, so they can keep buffers.
template <class T>
concept PlayerTurn = std::semiregular<T> && requires(T turn) {
  { turn.previous } -> std::same_as<const T*&>;  // Asked: the turn before, or null at move 1.
  { turn.position } -> std::same_as<Position&>;  // Asked.
  { turn.input } -> std::same_as<Square&>;       // Asked: Black's step, or its square at move 1.
  { turn.decision } -> std::same_as<Response&>;  // Answered.
  // Answered: names the state after the move, so that equal keys have equal futures. It is
  // value-initialised unless the move is legal.
  { turn.key == turn.key } -> std::same_as<bool>;
};

template <PlayerTurn Turn>
bool has_legal_move(const Turn& turn) {
  return turn.key != decltype(turn.key){};
}

// One thread's handle on the player and on the shared memo. A Turn stays with its worker.
template <class W>
concept PlayerWorker =
    PlayerTurn<typename W::Turn> &&
    requires(W worker, std::span<typename W::Turn> turns, W::Key key, Outcome outcome) {
      // Answers the first of `turns`, and as many more as it likes, and returns how many. May throw
      // Unprovable. At a limit of its own it requests a stop and goes on, so that a game can still
      // be traced.
      { worker.play(turns) } -> std::same_as<std::size_t>;
      // The memo may forget, but never guesses.
      { worker.find(key) } -> std::same_as<Outcome>;
      // Records an outcome unless there is one. Returns what there was before.
      { worker.store(key, outcome) } -> std::same_as<Outcome>;
    };

// A worker whose keys leave out what it presumes not to matter. When a move shows that some of
// that does matter, it still answers rightly, but the keys of the states that led to the move are
// wrong. has_refined tells whether that has happened since it was last asked, and play_again gives
// a turn its new key.
template <class W>
concept RefiningWorker = requires(W worker, W::Turn turn) {
  { worker.has_refined() } -> std::same_as<bool>;
  worker.play_again(turn);
};

// A worker whose moves cost less than their keys. Its state is the position and turn.memory.
template <class W>
concept KeylessWorker = requires(W worker, W::Turn turn) { worker.play_without_key(turn); };

// The starts, in shells by the smallest radius that holds them, and each shell in chunks of work.
// for_each calls visit(position, black, weight) on each start of a chunk, in a fixed order. A start
// of weight 0 is a sample: it can refute, but counts for nothing if it is won.
template <class S>
concept StartSet = requires(const S starts, int radius, Position position, Square black,
                            void (*visit)(const Position&, Square, std::uint64_t)) {
  { starts.chunks(radius) } -> std::same_as<int>;  // Below 2^20, of up to 2^27 starts each.
  starts.for_each(radius, 0, visit);
  { starts.board(position, black) } -> std::same_as<Board>;
  // The work up to a radius, in any unit.
  { starts.work(radius) } -> std::same_as<double>;
  // Whether a start stands for its images under the symmetries too.
  { S::ORIENTED } -> std::convertible_to<bool>;
};

// A player may also have between_shells(), which is called while the search holds none of its keys.
template <class P>
concept SearchablePlayer = PlayerWorker<typename P::Worker> && requires(P player) {
  // Each thread makes its own.
  requires std::constructible_from<typename P::Worker, P&>;
  // Whether it pays to ask ahead. If not, the turns of one call all have the same previous turn.
  { P::SCOUTED } -> std::convertible_to<bool>;
  // Empties the memo, while no worker exists.
  player.forget();
  // The player as the judge would meet it. Each reported game is replayed against this, also
  // after a stop, so it must not heed the run's stop token.
  { player.contestant() } -> std::same_as<Contestant&>;
};

}  // namespace kinghunt
