// What the exhaustive search needs from a player.
#pragma once

#include <concepts>
#include <cstdint>
#include <span>

#include "strategy/kinghunt.hpp"
#include "verifier/referee/referee.hpp"
#include "verifier/search/outcome.hpp"

namespace kinghunt {

// Rules are numbered from 1; 0 is a move without a name.
inline constexpr int RULE_NUMBERS = 256;

// Stands for the decision of a player that failed to make one.
constexpr Decision no_decision(Failure kind) { return {Move{}, -1 - static_cast<int>(kind)}; }

// Why a decision that is not a legal move loses.
constexpr Failure failure_of(const Decision& decision) {
  return decision.rule < 0 ? static_cast<Failure>(-1 - decision.rule) : Failure::ILLEGAL_MOVE;
}

// One question to the player, and its answer. The rest of a Turn is the player's state after
// answering. The search reuses its Turns, so they can keep buffers.
template <class T>
concept PlayerTurn = std::semiregular<T> && requires(T turn) {
  { turn.previous } -> std::same_as<const T*&>;  // Asked: the turn before, or null at move 1.
  { turn.position } -> std::same_as<Position&>;  // Asked.
  { turn.input } -> std::same_as<Square&>;       // Asked: Black's step, or its square at move 1.
  { turn.decision } -> std::same_as<Decision&>;  // Answered.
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
concept PlayerWorker = PlayerTurn<typename W::Turn> &&
    requires(W worker, std::span<typename W::Turn> turns, typename W::Key key, Outcome outcome) {
  // Answers the first of `turns`, and as many more as it likes, and returns how many. May throw
  // Stopped.
  { worker.play(turns) } -> std::same_as<std::size_t>;
  // The memo may forget, but never guesses.
  { worker.find(key) } -> std::same_as<Outcome>;
  // Records an outcome unless there is one. Returns what there was before.
  { worker.store(key, outcome) } -> std::same_as<Outcome>;
};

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

template <class P>
concept SearchablePlayer = PlayerWorker<typename P::Worker> && requires(P player) {
  // Each thread makes its own.
  requires std::constructible_from<typename P::Worker, P&>;
  // Whether it pays to ask ahead. If not, the turns of one call all have the same previous turn.
  { P::SCOUTED } -> std::convertible_to<bool>;
  // Empties the memo, while no worker exists.
  player.forget();
  // The player as the judge would meet it. Each reported game is replayed against this.
  { player.contestant() } -> std::same_as<Contestant&>;
};

}  // namespace kinghunt
