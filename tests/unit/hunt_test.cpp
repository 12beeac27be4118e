// The hunt's search, against quick players in this process, and the judging of a silent solution.
#include <atomic>

#include "reports/input_error.hpp"
#include "reports/notation.hpp"
#include "strategy/rules.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/sandbox.hpp"
#include "verifier/players/process/patience.hpp"
#include "verifier/referee/random_starts.hpp"
#include "verifier/verdict/verify_by_hunt.hpp"
#include "verifier/verdict/verify_strategy.hpp"

namespace kinghunt {
namespace {

using Trigger = std::function<bool(const Board&, int move_number)>;

// The built-in strategy, which crashes when the trigger fires.
class Planted : public Contestant {
 public:
  explicit Planted(Trigger trigger) : trigger_(std::move(trigger)) {}

  Answer begin(const Board& start) override {
    number_ = 0;
    return judge(start, sound_->begin(start));
  }
  Answer reply(Square step) override {
    return judge(after_reply(board_, step), sound_->reply(step));
  }

 private:
  Answer judge(const Board& board, Answer answer) {
    if (trigger_(board, ++number_)) return Answer::failed(Failure::CRASH, "the fault fired");
    board_ = after(board, answer.move);
    return answer;
  }

  Trigger trigger_;
  std::unique_ptr<Contestant> sound_ = strategy_contestant("simple");
  Board board_{};
  int number_ = 0;
};

Result hunt_for(const Trigger& trigger, Settings settings, PlayerKind kind = PlayerKind::PROCESS) {
  const test::Sandbox with_a_cache;
  if (!settings.time_limit) settings.time_limit = 120;
  const MakeContestant make = [&] { return std::make_unique<Planted>(trigger); };
  return verify_by_hunt({kind, "planted"}, make, settings, "");
}

const Counterexample& counterexample(const Result& result) {
  REQUIRE(result.verdict == Verdict::REFUTED);
  return *result.tally.counterexample();
}

bool never(const Board& /*board*/, int /*number*/) { return false; }

// Glances at an unchanging process until the verdict.
std::pair<Answer, std::chrono::milliseconds> wait_out(Activity activity, double load = 0,
                                                      bool starting_up = false) {
  Patience patience;
  for (int glances = 1; glances < 100'000; ++glances) {
    activity.processor_seconds += load * 0.02;
    if (const auto verdict = patience.glance(activity, starting_up)) {
      return {*verdict, glances * Patience::GLANCE_PERIOD};
    }
  }
  return {};
}

}  // namespace

TEST_CASE("every kind of start is legal and within the radius", "[hunt]") {
  Dice dice(1);
  for (const int radius : {1, 2, 10, MAX_RADIUS}) {
    for (int draw = 0; draw < 120; ++draw) {
      const Board drawn = draw_start(static_cast<StartKind>(draw % 5), radius, dice);
      for (const Board& start : {drawn, nudge(drawn, radius, dice)}) {
        REQUIRE(is_legal_start(relative(start)));
        REQUIRE(radius_of(start) <= radius);
      }
    }
  }
}

TEST_CASE("a hunt plays every start of radius 1", "[hunt]") {
  Dice dice(1);
  CHECK(tiny_starts(dice).size() == 264);
  const Board rare{{-1, -1}, {0, 0}, {1, 0}, {0, 1}};
  const Result result = hunt_for([&](const Board& b, int) { return b == rare; }, {});
  CHECK(counterexample(result).game.start == rare);
}

TEST_CASE("a hunt shrinks a game to the position that matters", "[hunt]") {
  const Square offset{5, -4};
  const Result result =
      hunt_for([&](const Board& b, int) { return relative(b).king == offset; }, {});
  const Game& game = counterexample(result).game;
  CHECK(game.moves.empty());
  CHECK(radius_of(game.start) <= 4);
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

TEST_CASE("a silent solution is judged by what it does, not by the time of day", "[hunt]") {
  using namespace std::chrono_literals;
  const auto [deadlock, at_once] = wait_out({.reads_input = true});
  CHECK(deadlock.failure == Failure::PROTOCOL);
  CHECK(at_once < 200ms);

  const auto [with_timers, later] = wait_out({.reads_input = true, .may_wake = true});
  CHECK(with_timers.failure == Failure::PROTOCOL);
  CHECK(later > 3s);

  CHECK_THAT(wait_out({.may_wake = true}).first.cause, Containing("slept"));
  CHECK(wait_out({.resident_bytes = 3ULL << 30, .works = true}).first.failure == Failure::CRASH);

  CHECK_FALSE(wait_out({.works = true, .reads_input = true}).first.failure);
  const auto [starved, eventually] = wait_out({.works = true}, 0.01);
  CHECK(starved.failure == Failure::HANG);
  CHECK(eventually > 290s);
  CHECK(wait_out({.works = true}, 1, true).second > 9s);
}

}  // namespace kinghunt
