// The hunt's searches, against quick players in this process.
#include "verifier/hunt/hunt.hpp"

#include <atomic>
#include <set>

#include "reports/input_error.hpp"
#include "reports/notation.hpp"
#include "strategy/rules.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/planted.hpp"
#include "verifier/verdict/plan.hpp"

namespace kinghunt {
namespace {

using test::never;
using test::planted;
using test::Trigger;

Result hunt_with(const std::vector<Runner>& runners, Settings settings,
                 PlayerKind kind = PlayerKind::PROCESS) {
  if (!settings.time_limit) settings.time_limit = 600;
  return Plan({kind, "planted"}).hunt(runners, settings, "it is a test");
}

Result hunt_for(const Trigger& trigger, const Settings& settings,
                PlayerKind kind = PlayerKind::PROCESS) {
  return hunt_with({planted(trigger)}, settings, kind);
}

const Counterexample& counterexample(const Result& result) {
  REQUIRE(result.verdict == Verdict::REFUTED);
  return *result.tally.counterexample();
}

}  // namespace

TEST_CASE("every kind of start is legal and within the radius", "[hunt]") {
  Random random(1);
  for (const int radius : {1, 2, 10, MAX_RADIUS}) {
    for (int draw = 0; draw < 120; ++draw) {
      const Board drawn = draw_start(static_cast<StartKind>(draw % 6), radius, random);
      for (const Board& start : {drawn, nudge(drawn, radius, random)}) {
        REQUIRE(is_legal_start(relative(start)));
        REQUIRE(radius_of(start) <= radius);
      }
    }
  }
}

TEST_CASE("a hunt plays every start of radius 1", "[hunt]") {
  Random random(1);
  CHECK(tiny_starts(random).size() == 264);
  const Board rare{{-1, -1}, {0, 0}, {1, 0}, {0, 1}};
  const Result result = hunt_for([&](const Board& b, int) { return b == rare; }, {});
  CHECK(counterexample(result).game.start == rare);
}

TEST_CASE("a hunt shrinks a game to the position that matters", "[hunt]") {
  const Square offset{5, -4};
  const Result result =
      hunt_for([&](const Board& b, int) { return relative(b).king == offset; }, {});
  const Game& game = counterexample(result).game;
  INFO(judge_input(game));
  // The position itself fits radius 3. A smaller start with a reply or two is simpler still.
  CHECK(radius_of(game.start) <= 3);
  CHECK(game.replies.size() <= (radius_of(game.start) == 3 ? 0 : 2));
  CHECK(result.tally.lost() == 1);
  CHECK(result.proved_radius == 0);
}

TEST_CASE("a hunt's counterexample depends on the seed but not on the threads", "[hunt]") {
  const auto found = [](int threads, std::uint64_t seed) {
    const Trigger late = [](const Board& b, int number) { return number > 24 && b.black.x > 8; };
    return judge_input(counterexample(hunt_for(late, {.threads = threads, .seed = seed})).game);
  };
  CHECK(found(1, 7) == found(5, 7));
  CHECK(found(2, 7) != found(2, 8));
}

TEST_CASE("a hunt climbs to a game that is over the move limit", "[hunt]") {
  const Result result = hunt_for(never, {.max_moves = 27});
  CHECK(counterexample(result).kind == Failure::TOO_LONG);
  CHECK(counterexample(result).game.moves.size() == 27);
}

TEST_CASE("a crash that does not happen again refutes nothing", "[hunt]") {
  std::atomic<bool> fired = false;
  const Result result =
      hunt_for([&](const Board&, int) { return !fired.exchange(true); }, {.time_limit = 3});
  CHECK(result.verdict == Verdict::INCOMPLETE);
  REQUIRE(result.notes.size() == 2);
  CHECK_THAT(result.notes[0], Containing("nondeterministic"));
  CHECK_THAT(result.notes[1], Containing("the fault fired"));
}

TEST_CASE("a hunt cannot count or be sharded", "[hunt]") {
  const Settings all{.counts_all = true, .time_limit = 0.01};
  CHECK_THROWS_AS(hunt_for(never, all), InputError);
  CHECK_THROWS_AS(hunt_for(never, {.shard = Shard{1, 2}}), InputError);

  const Result program = hunt_for(never, all, PlayerKind::PROGRAM);
  CHECK(program.verdict == Verdict::INCOMPLETE);
  CHECK_THAT(program.notes.at(0), Containing("--all"));
}

TEST_CASE("the placings of a radius hold each of its starts once", "[hunt]") {
  std::set<std::string> starts;
  for (std::uint64_t index = 77; index < 77 + placings(1); ++index) {
    const Board board = placing(1, index);
    if (is_legal_start(relative(board))) REQUIRE(starts.insert(to_text(board)).second);
  }
  CHECK(starts.size() == 264);
}

TEST_CASE("the sweep of openings finds a fault in a corner", "[hunt]") {
  const Trigger cornered = [](const Board& b, int number) {
    return number == 1 && b.rook2 == Square{-10, 10} && b.black == Square{-9, 9};
  };
  const StartSpace starts{10};
  GamePool pool(planted(cornered), {.threads = 2}, {});
  const std::optional<Refereed> lost = OpeningSweep(starts, 1).advance(pool, 100'000);
  REQUIRE(lost);
  CHECK(cornered(lost->game.start, 1));
}

TEST_CASE("the tree search finds a fault that only the longest games reach", "[hunt]") {
  const Board start{{-3, -3}, {0, 1}, {1, 0}, {3, 3}};
  const int longest = static_cast<int>(test::planted_worst_case(start));
  const StartSpace starts{3, [&](const Board&) { return start; }};
  for (const int fatal : {longest, longest + 1}) {
    GamePool pool(planted([=](const Board&, int number) { return number == fatal; }), {}, {});
    TreeSearch search(starts, 1, 1 << 16);
    const std::optional<Refereed> lost = search.advance(pool, 40'000);
    CHECK(lost.has_value() == (fatal == longest));
    if (!lost) CHECK(std::ssize(pool.count().longest.moves) == longest);
  }
}

TEST_CASE("a hunt keeps to the starts that it is given", "[hunt]") {
  const Board start{{-3, -3}, {0, 1}, {1, 0}, {3, 3}};
  const Result result = hunt_for([](const Board&, int n) { return n == 9; }, {.start = start});
  CHECK(counterexample(result).game.start == start);
  CHECK(result.total_starts == 1);
}

TEST_CASE("only the judge's runner can refute", "[hunt]") {
  const Trigger always = [](const Board&, int) { return true; };
  const Trigger late = [](const Board&, int number) { return number == 12; };
  const Trigger refuses = [](const Board&, int) -> bool { throw Unprovable("it reads the clock"); };
  for (const Trigger& quick : {always, refuses}) {
    const Result result = hunt_with({planted(quick), planted(late)}, {});
    CHECK(counterexample(result).game.replies.size() == 11);
    CHECK_THAT(result.run.notes.at(1), Containing("took a slower one"));
  }
  // A quick runner that hides the fault is caught out by a replay.
  CHECK(counterexample(hunt_with({planted(never), planted(late)}, {})).kind == Failure::CRASH);
}

}  // namespace kinghunt
