// Threads share the memo without locks.
#include <future>
#include <thread>

#include "tests/support/catch.hpp"
#include "verifier/players/strategy/builtin.hpp"
#include "verifier/players/strategy/cursor.hpp"
#include "verifier/players/strategy/oriented_starts.hpp"
#include "verifier/search/explorer.hpp"

using namespace kinghunt;

namespace {

// The simple strategy without the guard, whose signals ThreadSanitizer would hold back. Where it
// would mate from the left it passes the move instead, so that some games loop.
struct UnguardedPlayer {
  static constexpr bool SCOUTED = true;

  struct Worker {
    using Turn = StrategyTurn;
    using Key = MemoCell*;

    explicit Worker(UnguardedPlayer& player) : cursor(player.memo) {}

    std::size_t play(std::span<Turn> turns) {
      const int ticks = 0;
      Batch batch{turns.data(), static_cast<int>(turns.size()), &ticks, 0};
      SIMPLE_STRATEGY.play(batch);
      for (Turn& turn : turns) {
        const Position& p = turn.position;
        const Move pass{ROOK1, {p.rook1.x < -64 ? 1 : -1, 0}};
        if (p.king.x < 0 && status(after(p, turn.decision.move)) == Status::MATE &&
            is_safe(p, pass))
          turn.decision.move = pass;
      }
      cursor.set_keys(turns);
      return turns.size();
    }
    static Outcome find(Key cell) { return Outcome(cell->load(std::memory_order_relaxed)); }
    static Outcome store(Key cell, Outcome outcome) {
      std::uint16_t earlier = 0;
      cell->compare_exchange_strong(earlier, outcome.bits(), std::memory_order_relaxed);
      return Outcome(earlier);
    }

    Memo::Cursor cursor;
  };

  static void forget() {}
  static Contestant& contestant() { throw std::logic_error("no game is replayed"); }

  Memo memo{1 << 30};
};

// The outcome of each start of radius 2.
std::vector<std::uint16_t> explore_starts(UnguardedPlayer& player) {
  std::vector<std::uint16_t> outcomes;
  Explorer explorer(player, 80);
  const OrientedStarts starts(2);
  for (int chunk = 0; chunk < starts.chunks(2); ++chunk) {
    starts.for_each(2, chunk, [&](const Position& position, Square, std::uint64_t) {
      StrategyTurn turn{position};
      explorer.questioner.play({&turn, 1});
      explorer.look_ahead({&turn, 1});
      outcomes.push_back(explorer.judge(turn).bits());
    });
  }
  return outcomes;
}

}  // namespace

TEST_CASE("the memo keeps distant states apart while threads fill it", "[memo]") {
  // Each coordinate takes values that a narrow field or a wrong tile would confuse.
  std::vector<std::pair<Position, StrategyMemory>> states;
  for (const int rook : {-75'000, -65'536, -256, 0, 256, 65'536}) {
    for (const int king : {-1'500, -256, -8, -6, -1, 0, 1, 6, 8, 256, 1'536}) {
      for (int n = 1; n < 200; ++n) {
        const auto word = static_cast<unsigned long long>(n) << 40;
        states.push_back({{{rook, n}, {-n, 1}, {king, 7}}, {}});
        states.push_back({{{n, rook}, {-n, 2}, {7, king}}, {}});
        states.push_back({{{-n, 3}, {rook, n}, {king, 7}}, {}});
        states.push_back({{{-n, 1000}, {n, rook}, {king, king}}, {}});
        states.push_back({{{rook, 5}, {6, 5}, {king, 0}}, {{word, 0}}});
        states.push_back({{{rook, 5}, {6, 5}, {king, 0}}, {{0, word}}});
      }
    }
  }
  Memo memo(1 << 30);
  std::vector<std::jthread> threads;
  while (threads.size() < 4) {
    threads.emplace_back([&] {
      Memo::Cursor cursor(memo);
      for (const auto& [position, memory] : states) ++cursor.cell(position, memory);
    });
  }
  threads.clear();

  Memo::Cursor cursor(memo);
  std::size_t right = 0;
  for (int part = 0; part < Memo::PARTS; ++part) {
    memo.for_each(part,
                  [&](const Position& position, const StrategyMemory& memory, Outcome outcome) {
                    if (outcome.bits() == 4 && cursor.cell(position, memory) == 4) ++right;
                  });
  }
  CHECK(right == states.size());
}

TEST_CASE("threads that explore the same states get what one thread gets", "[memo]") {
  const std::vector<std::uint16_t> expected = explore_starts(*std::make_unique<UnguardedPlayer>());
  REQUIRE(std::ranges::any_of(
      expected, [](std::uint16_t bits) { return Outcome(bits).is(Failure::ENDLESS); }));
  const auto shared = std::make_unique<UnguardedPlayer>();
  std::vector<std::future<std::vector<std::uint16_t>>> threads;
  while (threads.size() < 4)
    threads.push_back(std::async(std::launch::async, explore_starts, std::ref(*shared)));
  for (auto& thread : threads) CHECK((thread.get() == expected));
}
