#include "tests/support/mutant.hpp"

#include <xxhash.h>

#include "verifier/players/strategy/builtin.hpp"
#include "verifier/verdict/attempt.hpp"

namespace kinghunt::test {
namespace {

Mutant::Fault planted;

void play_with_fault(Batch& batch) {
  for (int i = 0; i < batch.count; ++i) {
    batch.current = i;
    StrategyTurn& turn = batch.turns[i];
    Batch one{&turn, 1, batch.ticks, 0};
    SIMPLE_STRATEGY.play(one);
    turn.memory = turn.previous != nullptr ? turn.previous->memory : StrategyMemory{};
    planted(turn);
  }
}

}  // namespace

Mutant::Mutant(Fault fault)
    : module{play_with_fault, SIMPLE_STRATEGY.rules, SIMPLE_STRATEGY.rule_count},
      strategy(std::make_shared<Strategy>(module)) {
  planted = std::move(fault);
}

Result Mutant::prove(const Settings& settings) {
  const Result claim = open_result({.name = "mutant", .rules = strategy->rules()}, settings);
  return attempt(claim, [&](Result& result) {
    player.emplace(strategy, settings.memory_limit, settings.stop).prove(settings, result);
  });
}

Mutant::Fault plays_in(const Position& position, Move move) {
  return [=](StrategyTurn& turn) {
    if (turn.position == position) turn.decision.move = move;
  };
}

void drift(StrategyTurn& turn) {
  const Move away{ROOK1, {-ROOK_REACH, 0}};
  if (turn.position.rook1.x < -40 && is_safe(turn.position, away)) turn.decision.move = away;
}

void dither(StrategyTurn& turn) {
  if (status(after(turn.position, turn.decision.move)) != Status::MATE) return;
  const Move shuffle{ROOK1, {turn.position.rook1.x < -64 ? 1 : -1, 0}};
  if (is_safe(turn.position, shuffle)) turn.decision.move = shuffle;
}

Mutant::Fault seeded_fault(unsigned seed) {
  const unsigned rarity = 8U << seed % 11;
  const bool careful = seed % 3 != 0;
  const bool remembers = seed % 4 == 0;
  return [=](StrategyTurn& turn) {
    auto& faults = turn.memory.words[seed / 4 % 2];
    const std::uint64_t random = XXH3_64bits_withSeed(&turn.position, sizeof turn.position, seed);
    if (random % rarity != 0 || faults == 2) return;
    const auto roll = [&](int shift, unsigned sides) {
      return static_cast<int>((random >> shift) % sides);
    };
    const auto piece = static_cast<Piece>(roll(20, 3));
    const Square king_step{roll(28, 3) - 1, roll(36, 3) - 1};
    const Square rook_step = Symmetry{roll(28, SYMMETRIES)}({roll(36, 4) + 1, 0});
    const Move move{piece, piece == KING ? king_step : rook_step};
    if (careful && !is_safe(turn.position, move)) return;
    turn.decision.move = move;
    if (seed % 2 == 1) turn.decision.rule = 0;
    if (remembers) ++faults;
  };
}

}  // namespace kinghunt::test
