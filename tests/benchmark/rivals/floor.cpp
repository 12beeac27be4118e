// The least that a proof must do: ask the strategy for its first move from every oriented start.
// Usage: floor STRATEGY RADIUS THREADS
#include <fmt/format.h>

#include <array>
#include <atomic>
#include <string>

#include "verifier/players/strategy/builtin.hpp"
#include "verifier/players/strategy/oriented_starts.hpp"
#include "verifier/system/machine.hpp"
#include "verifier/system/threads.hpp"

using namespace kinghunt;

// How many starts of one chunk get a move, by their weights.
static std::uint64_t answer_chunk(const Module& strategy, const OrientedStarts& starts, int shell,
                                  int chunk) {
  constexpr std::size_t BATCH = 128;
  std::array<StrategyTurn, BATCH> turns{};
  std::array<std::uint64_t, BATCH> weights{};
  std::size_t count = 0;
  std::uint64_t answered = 0;
  const auto play_batch = [&] {
    const int ticks = 0;
    Batch batch{turns.data(), static_cast<int>(count), &ticks, 0};
    strategy.play(batch);
    for (std::size_t i = 0; i < count; ++i) answered += turns[i].decision.move ? weights[i] : 0;
    count = 0;
  };
  starts.for_each(shell, chunk, [&](const Position& position, Square, std::uint64_t weight) {
    turns[count].position = position;
    weights[count] = weight;
    if (++count == BATCH) play_batch();
  });
  play_batch();
  return answered;
}

int main(int argc, char** argv) {
  const Module* strategy = argc == 4 ? find_builtin(argv[1]) : nullptr;
  if (strategy == nullptr) return 2;
  const int radius = std::stoi(argv[2]);
  Threads threads(std::stoi(argv[3]));
  const OrientedStarts starts(radius);
  std::atomic<std::uint64_t> answered = 0;
  for (int shell = 1; shell <= radius; ++shell) {
    std::atomic<int> next = 0;
    threads.run([&] {
      for (int chunk = next++; chunk < starts.chunks(shell); chunk = next++) {
        answered += answer_chunk(*strategy, starts, shell, chunk);
      }
    });
  }
  fmt::print("{} starts\n{} bytes\n", answered.load(), peak_memory());
}
