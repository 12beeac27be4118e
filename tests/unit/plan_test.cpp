// How a run's time is shared between a proof, which is simulated here, and the hunt.
#include "verifier/verdict/plan.hpp"

#include <thread>

#include "tests/support/catch.hpp"
#include "tests/support/planted.hpp"

namespace kinghunt {
namespace {

const Player PLANNED_PROGRAM{PlayerKind::PROGRAM, "my solution.cpp"};

Shell won_shell(std::uint64_t starts) { return {true, {.mate_lengths = {{5, starts}}}}; }

// Proves radius 1 and gets no further.
void endless_proof(const Settings& turn, Result& result, Bookmark* /*bookmark*/) {
  while (!turn.stop.requested()) std::this_thread::sleep_for(std::chrono::milliseconds(1));
  result.reason = turn.stop.reason();
  result.run.moves_played = 1'000'000'000;
  conclude(result, {won_shell(264)});
}

Result run_plan(const Plan::Prove& prove, const std::vector<Runner>& runners, Settings settings) {
  settings.stop = StopSource({}, settings.time_limit).token();
  return Plan(PLANNED_PROGRAM).prove_and_hunt(prove, runners, settings);
}

}  // namespace

TEST_CASE("a proof that cannot finish says what to run next", "[plan]") {
  const Result result =
      run_plan(endless_proof, {test::planted(test::never)}, {.max_moves = 70, .time_limit = 1});
  CHECK(result.verdict == Verdict::INCOMPLETE);
  CHECK(result.reason == "the time limit was reached");
  CHECK(result.proved_radius == 1);
  CHECK(result.run.proof_seconds > 3600);
  CHECK(result.run.next_steps.at(0).command ==
        "kinghunt certify 'my solution.cpp' --max-moves 70 -o submission.cpp");
}

TEST_CASE("the hunt refutes ahead of the proof, which keeps what it has proved", "[plan]") {
  const auto at_the_rim = [](const Board& b, int) { return b.king.x == 10; };
  const Result result =
      run_plan(endless_proof, {test::planted(at_the_rim)}, {.is_unlimited = true});
  CHECK(result.verdict == Verdict::REFUTED);
  CHECK(result.proved_radius == 1);
  CHECK(result.run.next_steps.empty());
}

TEST_CASE("a searched player that plays otherwise than the process voids the proof", "[plan]") {
  const auto always = [](const Board&, int) { return true; };
  CHECK_THROWS_AS(run_plan(endless_proof, {test::planted(always), test::planted(test::never)},
                           {.is_unlimited = true}),
                  Contradiction);
}

TEST_CASE("a loss that only the process shows withdraws what was proved", "[plan]") {
  const auto late = [](const Board& b, int number) { return number == 9 && distance(b.king) > 3; };
  const Result result = run_plan(endless_proof, {test::planted(test::never), test::planted(late)},
                                 {.is_unlimited = true});
  CHECK(result.verdict == Verdict::REFUTED);
  CHECK(result.proved_radius == 0);
  CHECK(result.tally.won() == 0);
}

TEST_CASE("a proof that is near its end goes on from its bookmark, with no hunt", "[plan]") {
  const Runner unused{[]() -> std::unique_ptr<Contestant> { throw std::logic_error("a hunt"); }};
  const auto prove = [](const Settings& turn, Result& result, Bookmark* bookmark) {
    const bool is_last = ++bookmark->chunks_done == 3;
    while (!is_last && !turn.stop.requested())
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    conclude(result, {won_shell(is_last ? 264 : 263)});
  };
  CHECK(run_plan(prove, {unused}, {.radius = 1, .time_limit = 4}).verdict == Verdict::PROVED);
}

TEST_CASE("with --all or --shard the proof gets all the time", "[plan]") {
  const StopSource run;
  for (Settings settings : {Settings{.counts_all = true}, Settings{.shard = Shard{1, 2}}}) {
    settings.stop = run.token();
    int turns = 0;
    const auto prove = [&](const Settings& turn, Result&, Bookmark*) {
      ++turns;
      CHECK(&turn == &settings);
    };
    CHECK(Plan(PLANNED_PROGRAM).prove_and_hunt(prove, {}, settings).run.notes.empty());
    CHECK(turns == 1);
  }
}

}  // namespace kinghunt
