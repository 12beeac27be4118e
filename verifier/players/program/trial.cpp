#include "verifier/players/program/trial.hpp"

#include "reports/notation.hpp"
#include "verifier/players/program/starts.hpp"
#include "verifier/players/program/uncaptured.hpp"
#include "verifier/search/explorer.hpp"

namespace kinghunt {
namespace {

using Clock = std::chrono::steady_clock;
using Turn = ProgramPlayer::Worker::Turn;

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

void compare_builds(ProgramPlayer& player, Contestant& process, const Settings& settings) {
  Random random(settings.seed);
  const Defender wanderer = [&](const Game& /*so_far*/, const Board& now) {
    Steps steps = replies(relative(now));
    for (auto skipped = random.below(steps.size()); skipped > 0; --skipped) ++steps;
    return *steps;
  };
  ProgramPlayer::Worker worker(player);
  const Clock::time_point deadline = Clock::now() + COMPARING_TIME;
  for (int games = 0; games < COMPARED_GAMES; ++games) {
    if (games >= FEWEST_COMPARED_GAMES && Clock::now() > deadline) return;
    settings.stop.throw_if_requested();
    const Board start = random_start(settings.radius, random);
    const Refereed real = referee(process, start, wanderer, settings.max_moves);
    if (!follows(worker, real.game)) {
      throw Uncaptured("plays differently as a process, in a game from " + to_text(start) +
                       ", so it may depend on an address or on uninitialised memory");
    }
    if (real.failure == Failure::HANG) return;
  }
}

}  // namespace kinghunt
