#include "reports/json.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/mutant.hpp"
#include "tests/support/replays.hpp"
#include "verifier/search/prove.hpp"
#include "verifier/system/stop.hpp"

using namespace kinghunt;
using namespace kinghunt::test;

namespace {

Counterexample refute(const Mutant::Fault& fault, const Settings& settings = {.radius = 3}) {
  const Result result = Mutant(fault).prove(settings);
  REQUIRE(result.verdict == Verdict::REFUTED);
  check_replays(*result.tally.counterexample(), settings.max_moves);
  return *result.tally.counterexample();
}

std::string reproducible_part(Result result) {
  result.run = {};
  return to_json(result);
}

}  // namespace

TEST_CASE("the longest mate is exactly the least move limit that is proved", "[search]") {
  const Result free = Mutant().prove({.radius = 3});
  REQUIRE(free.verdict == Verdict::PROVED);
  CHECK(free.proved_radius == 3);
  const int longest = free.tally.longest_mate();
  CHECK(!reference_ending(free.tally.longest->game));
  CHECK(std::ssize(free.tally.longest->game.moves) == longest);

  CHECK(Mutant().prove({.radius = 3, .max_moves = longest}).verdict == Verdict::PROVED);
  const Counterexample late = refute([](StrategyTurn&) {}, {.radius = 3, .max_moves = longest - 1});
  CHECK(late.kind == Failure::TOO_LONG);
  CHECK_THAT(late.cause, Containing("late, at move " + std::to_string(longest)));
}

TEST_CASE("each bad move is refuted with its kind and its cause", "[search]") {
  const Position row{{3, 1}, {2, 1}, {2, 0}};
  struct Case {
    Position position;
    Move move;
    Failure kind;
    const char* cause;
  };
  for (const Case& bad : {
           Case{row, {ROOK2, {3, 0}}, Failure::ILLEGAL_MOVE, "cannot jump"},
           Case{row, {ROOK1, {101, 0}}, Failure::ILLEGAL_MOVE, "at most 100"},
           Case{row, {KING, {-1, 0}}, Failure::ILLEGAL_MOVE, "next to the black king"},
           Case{row, {KING, {2, 0}}, Failure::ILLEGAL_MOVE, "one square"},
           Case{row, {KING, {0, 1}}, Failure::ILLEGAL_MOVE, "is occupied"},
           Case{row, {ROOK1, {1, 1}}, Failure::ILLEGAL_MOVE, "along a rank or a file"},
           Case{row, {}, Failure::ILLEGAL_MOVE, "must move"},
           Case{
               {{3, 3}, {-1, 3}, {3, 1}}, {ROOK2, {0, -2}}, Failure::ROOK_CAPTURED, "unguarded R2"},
           Case{
               {{1, 1}, {-1, -3}, {3, 0}}, {ROOK2, {0, 2}}, Failure::ROOK_CAPTURED, "unguarded R1"},
       }) {
    const Counterexample found = refute(plays_in(bad.position, bad.move));
    CHECK(found.kind == bad.kind);
    CHECK_THAT(found.cause, Containing(bad.cause));
  }
}

TEST_CASE("a stalemate is not a mate", "[search]") {
  const Counterexample found = refute([](StrategyTurn& turn) {
    for (int way = 0; way < 2 * SYMMETRIES * 4; ++way) {
      const Move move{static_cast<Piece>(way % 2),
                      Symmetry{way / 2 % SYMMETRIES}({1 + way / 16, 0})};
      if (is_legal(turn.position, move) && status(after(turn.position, move)) == Status::STALEMATE)
        turn.decision.move = move;
    }
  });
  CHECK(found.kind == Failure::STALEMATE);
}

TEST_CASE("a state that comes back is endless, not won", "[search]") {
  const Counterexample found = refute(dither);
  CHECK(found.kind == Failure::ENDLESS);
  CHECK_THAT(found.cause, Containing("loops for ever"));
  CHECK_THAT(refute(dither, {.radius = 1, .max_moves = 3}).cause, Containing("loop for ever"));
}

TEST_CASE("a chase that never repeats is too long, however far the rooks drift", "[search]") {
  const Counterexample found = refute(drift, {.radius = 2, .max_moves = GENERATE(80, 250)});
  CHECK(found.kind == Failure::TOO_LONG);
  CHECK_THAT(found.cause, Containing("runs on"));
}

TEST_CASE("the far part of a chase takes no room in the memo", "[search]") {
  Mutant chaser(drift);
  const Result result = chaser.prove({.radius = 2, .counts_all = true});
  REQUIRE(result.tally.lost() > result.tally.won());
  CHECK(chaser.player->memo().tiles() < result.run.moves_played / 20);
}

TEST_CASE("Black runs away only if the game neither ends nor repeats", "[search]") {
  const auto runs = [](const Mutant::Fault& fault) {
    Mutant mutant(fault);
    StrategyPlayer player(mutant.strategy, 1 << 30);
    Questioner questioner(player, {});
    StrategyTurn first{{{-50, 5}, {4, -50}, {6, 3}}};
    questioner.play({&first, 1});
    std::vector<StrategyTurn> line;
    return runs_away(questioner, first, 160, line);
  };
  CHECK(runs(drift));
  CHECK(!runs([](StrategyTurn&) {}));
  const auto keep_pace = [](StrategyTurn& turn) {  // The same position, move after move.
    turn.position = {{-50, 5}, {4, -50}, {6, 3}};
    turn.decision.move = {KING, {-1, -1}};
  };
  CHECK(!runs(keep_pace));
  CHECK(runs([&](StrategyTurn& turn) {
    keep_pace(turn);
    ++turn.memory.words[0];
  }));
}

TEST_CASE("a state at the end of an overlong line is not stored as lost", "[search]") {
  const int limit = GENERATE(30, 31);  // The kings' dance has two steps.
  const auto horizon = static_cast<unsigned>(3 * limit);
  // The mate is put off, and the usual play resumes just short of the search's horizon.
  for (unsigned delay = horizon - 6; delay <= horizon; ++delay) {
    Mutant dawdler([=](StrategyTurn& turn) {
      if (turn.memory.words[0] == delay) return;
      ++turn.memory.words[0];
      dither(turn);
    });
    StrategyPlayer player(dawdler.strategy, 1 << 30);
    Explorer explorer(player, limit);
    StrategyTurn first{{{1, 1}, {-1, 2}, {2, 0}}};
    explorer.questioner.play({&first, 1});
    REQUIRE(explorer.judge(first) == Outcome::too_long());
    int wrongly_lost = 0;
    for (int part = 0; part < Memo::PARTS; ++part) {
      player.memo().for_each(part,
                             [&](const Position&, const StrategyMemory& memory, Outcome outcome) {
                               if (memory.words[0] == delay && outcome.lost()) ++wrongly_lost;
                             });
    }
    CHECK(wrongly_lost == 0);
  }
}

TEST_CASE("one bad start in the far corner is found and weighed", "[search][slow]") {
  const Position corner{{19, 3}, {7, 20}, {20, 17}};
  const Result result = Mutant([&](StrategyTurn& turn) {
                          if (turn.position == corner && turn.memory.words[0] == 0)
                            turn.decision.move = {};
                          turn.memory.words[0] = 1;
                        }).prove({.counts_all = true, .threads = 2});
  REQUIRE(result.verdict == Verdict::REFUTED);
  CHECK(result.proved_radius == 9);
  CHECK(result.tally.lost() == 16);
  CHECK(result.tally.won() == 30'383'227'560 - 16);
  CHECK((result.tally.counterexample()->game.start == place(corner, {-10, -10})));
  CHECK(result.tally.king_offsets.at({-17, 20}).lost == 2);
  std::uint64_t won_by_offset = 0;
  for (const auto& [offset, starts] : result.tally.king_offsets) won_by_offset += starts.won;
  CHECK(won_by_offset == result.tally.won());
  CHECK(result.tally.failures[0].rule == "deploy rook 1 on a rank");
}

TEST_CASE("the result does not depend on the threads", "[search]") {
  const bool counts_all = GENERATE(false, true);
  const std::vector<Mutant::Fault> faults = {
      [](StrategyTurn&) {}, drift,           dither, seeded_fault(1), seeded_fault(9),
      seeded_fault(21),     seeded_fault(36)};
  for (const Mutant::Fault& fault : faults) {
    for (const int max_moves : {14, 80}) {
      Settings settings{.radius = 3, .max_moves = max_moves, .counts_all = counts_all};
      const std::string alone = reproducible_part(Mutant(fault).prove(settings));
      for (const int threads : {2, 8}) {
        settings.threads = threads;
        CHECK((reproducible_part(Mutant(fault).prove(settings)) == alone));
      }
    }
  }
}

TEST_CASE("rules are counted once per start and once per reply from each state", "[search]") {
  std::uint64_t calls = 0;
  const Result result = Mutant([&](StrategyTurn&) { ++calls; }).prove({.radius = 2});
  std::uint64_t fired = 0;
  for (const RuleUse& use : result.tally.rule_uses) fired += use.fired;
  CHECK(fired == result.run.moves_played);  // One thread asks nothing twice.
  CHECK(fired <= calls);
  const RuleUse& mate = result.tally.rule_uses.at(0);
  CHECK(result.player.rules.at(0).name == "mate");
  CHECK(status(after(mate.example, mate.move)) == Status::MATE);
}

TEST_CASE("a search that is stopped is incomplete, with the radii that it finished", "[search]") {
  const StopSource stop;
  const Result interrupted = Mutant([&](StrategyTurn& turn) {
                               if (turn.position == Position{{7, 3}, {2, 5}, {8, 1}})
                                 stop.request("enough");
                             }).prove({.radius = 5, .threads = 2, .stop = stop.token()});
  CHECK(interrupted.verdict == Verdict::INCOMPLETE);
  CHECK(interrupted.reason == "enough");
  CHECK(interrupted.proved_radius == 3);

  const Result cramped = Mutant().prove({.memory_limit = 2 << 20});
  CHECK(cramped.verdict == Verdict::INCOMPLETE);
  CHECK_THAT(cramped.reason, Containing("memory limit"));
}

TEST_CASE("a limit reached after a loss was found keeps the counterexample", "[search]") {
  const Result result = Mutant(plays_in({{3, 1}, {2, 1}, {2, 0}}, {}))
                            .prove({.counts_all = true, .memory_limit = 2 << 20});
  REQUIRE(result.verdict == Verdict::REFUTED);
  CHECK_THAT(result.reason, Containing("memory limit"));
  check_replays(*result.tally.counterexample(), result.max_moves);
}

TEST_CASE("a proof needs every shell and every start", "[search]") {
  Result result{.radius = 2, .total_starts = 10};
  const auto verdict = [&](std::vector<Shell> shells) {
    result.reason.clear();
    conclude(result, std::move(shells));
    return result.verdict;
  };
  const auto shell = [](bool finished, std::uint64_t won) { return Shell{finished, {{{3, won}}}}; };
  CHECK(verdict({shell(true, 4), shell(true, 6)}) == Verdict::PROVED);
  CHECK(verdict({shell(true, 4), shell(true, 5)}) == Verdict::INCOMPLETE);
  CHECK(verdict({shell(true, 4), shell(true, 7)}) == Verdict::INCOMPLETE);
  CHECK(verdict({shell(false, 4), shell(true, 6)}) == Verdict::INCOMPLETE);
  CHECK(verdict({shell(true, 10)}) == Verdict::INCOMPLETE);
}

TEST_CASE("a player that does not repeat itself gets no verdict", "[search]") {
  int calls = 0;
  const Result result = Mutant([&](StrategyTurn& turn) {
                          if (++calls == 50) turn.decision.move = {};
                        }).prove({.radius = 2});
  CHECK(result.verdict == Verdict::INCOMPLETE);
  CHECK_THAT(result.reason, Containing("did not repeat itself"));
}
