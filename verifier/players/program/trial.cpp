#include "verifier/players/program/trial.hpp"

#include <ctime>

#include "reports/notation.hpp"
#include "verifier/players/program/starts.hpp"
#include "verifier/players/program/uncaptured.hpp"
#include "verifier/search/explorer.hpp"

namespace kinghunt {
namespace {

using Clock = std::chrono::steady_clock;
using Turn = ProgramPlayer::Worker::Turn;

constexpr double SLOW_MOVE_SECONDS = 50e-6;
// A typical winner needs 20,000 to 80,000 moves, and many times more if it keeps a history.
constexpr std::uint64_t MANY_MOVES_AT_RADIUS_1 = 150'000;
constexpr int COMPARED_GAMES = 48;
constexpr int FEWEST_COMPARED_GAMES = 4;
constexpr std::chrono::seconds COMPARING_TIME{1};

Turn first_turn(const Board& start) { return {.position = relative(start), .input = start.black}; }

// Whether the searched program makes the moves of a real game, and no more.
bool follows(ProgramPlayer::Worker& worker, const Game& game) {
  Turn turn = first_turn(game.start);
  worker.play({&turn, 1});
  for (std::size_t ply = 0;; ++ply) {
    const bool moved = has_move(turn.decision);
    if (ply == game.moves.size()) return !moved;
    if (!moved || turn.decision.move != game.moves[ply]) return false;
    if (ply == game.replies.size()) return true;
    const Square step = game.replies[ply];
    Turn next{.position = after_reply(after(turn.position, turn.decision.move), step),
              .input = step,
              .previous = &turn};
    worker.play({&next, 1});
    turn = std::move(next);
  }
}

}  // namespace

TrialRun try_smallest_radius(ProgramPlayer& player, const Settings& settings,
                             std::chrono::seconds patience) {
  std::vector<Turn> turns;
  for (int chunk = 0; chunk < AbsoluteStarts::chunks(1); ++chunk) {
    AbsoluteStarts(settings).for_each(1, chunk, [&](const Position& position, Square black, int) {
      turns.push_back(first_turn(place(position, black)));
    });
  }
  Explorer<ProgramPlayer> explorer(player, settings.max_moves, player.stop());
  explorer.questioner.worker.play({});  // The program's start-up is not timed.
  player.deadline = Clock::now() + patience;
  const std::clock_t began = std::clock();

  TrialRun trial;
  try {
    for (Turn turn : turns) {
      explorer.questioner.play({&turn, 1});
      const Outcome outcome = explorer.judge(turn);
      trial.lost = trial.lost || outcome.lost();
      if (outcome.is(Failure::HANG)) break;
    }
    trial.finished = true;
  } catch (const OutOfTime&) {
    trial.finished = false;
  }
  player.deadline.reset();
  const double seconds = static_cast<double>(std::clock() - began) / CLOCKS_PER_SEC;
  trial.moves_slowly =
      seconds > SLOW_MOVE_SECONDS * static_cast<double>(explorer.questioner.moves_played);
  trial.games_stay_apart = explorer.questioner.moves_played > MANY_MOVES_AT_RADIUS_1;
  return trial;
}

void compare_builds(ProgramPlayer& player, Contestant& process, const Settings& settings) {
  Dice dice(settings.seed);
  const Defender wanderer = [&](const Game& /*so_far*/, const Board& now) {
    Steps steps = replies(relative(now));
    for (auto skipped = dice.below(steps.size()); skipped > 0; --skipped) ++steps;
    return *steps;
  };
  ProgramPlayer::Worker worker(player);
  const Clock::time_point deadline = Clock::now() + COMPARING_TIME;
  for (int games = 0; games < COMPARED_GAMES; ++games) {
    if (games >= FEWEST_COMPARED_GAMES && Clock::now() > deadline) return;
    settings.stop.throw_if_requested();
    const Board start = random_start(settings.radius, dice);
    const Refereed real = referee(process, start, wanderer, settings.max_moves);
    if (!follows(worker, real.game)) {
      throw Uncaptured("plays differently as a process, in a game from " + to_text(start) +
                       ", so it may depend on an address or on uninitialised memory");
    }
    if (real.failure == Failure::HANG) return;
  }
}

}  // namespace kinghunt
