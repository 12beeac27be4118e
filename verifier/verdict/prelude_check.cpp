#include "verifier/verdict/prelude_check.hpp"

#include <fmt/format.h>

#include "reports/notation.hpp"
#include "verifier/hunt/searched_runner.hpp"
#include "verifier/players/program/starts.hpp"

namespace kinghunt {
namespace {

constexpr int FRAMES = 2 * SYMMETRIES;
constexpr int REAL_CLASSES = 3;
constexpr int SEARCHED_CLASSES = 150;
constexpr double SEARCHED_SECONDS = 2;
constexpr int PLAIN_RADIUS = 1;
constexpr std::array START_KINDS = {StartKind::ALIGNED, StartKind::UNIFORM, StartKind::CROWDED,
                                    StartKind::EXTREME, StartKind::SMALL};

// One image of a start, pushed to a corner of the range.
Board image_of(const Board& start, int frame, int radius, Random& random) {
  const Position p = Frame{Symmetry{frame / 2}, frame % 2 == 1}.view(relative(start));
  const auto shift = [&](int a, int b, int c) {
    return random.one_in(2) ? radius - std::max({0, a, b, c}) : -radius - std::min({0, a, b, c});
  };
  return place(p, {shift(p.rook1.x, p.rook2.x, p.king.x), shift(p.rook1.y, p.rook2.y, p.king.y)});
}

// `white` must play `model`, a game from the start's representative, turned back.
void expect_image(Contestant& white, const Board& start, Frame frame, const Refereed& model,
                  int max_moves, const char* otherwise) {
  Game game = model.game;
  for (Move& move : game.moves) move = frame.real(move);
  for (Square& step : game.replies) step = frame.symmetry.undo(step);
  const Refereed played = referee(white, start, scripted(game.replies), max_moves);
  if (played.game.moves != game.moves || played.mate != model.mate)
    throw Contradiction(fmt::format("{}, from {}", otherwise, to_text(start)));
}

void check_images(Contestant& white, Contestant* original, const PreludeOptions& options,
                  int classes, const Settings& settings, const StopToken& enough) {
  Random random(settings.seed);
  for (int i = 0; i < classes && !enough.requested(); ++i) {
    const Board start = class_representative(draw_start(
        START_KINDS[static_cast<std::size_t>(i) % START_KINDS.size()], settings.radius, random));
    const Refereed model = referee(white, start, wandering(random), settings.max_moves);
    if (!model.mate) return;  // The search will find a smaller loss.
    if (original != nullptr) {
      expect_image(*original, start_behind_prelude(start, options), {}, model, settings.max_moves,
                   "the solution plays otherwise behind the prelude than by itself; it may read or "
                   "print in a way that the prelude does not take");
    }
    for (int frame = 0; frame < FRAMES; ++frame) {
      const Board image = image_of(start, frame, settings.radius, random);
      expect_image(white, image, orient(relative(image)), model, settings.max_moves,
                   "the submission does not play a start as it plays its mirror image");
    }
  }
}

template <StartSet Starts>
std::optional<std::map<int, std::uint64_t>> mate_lengths(ProgramPlayer& player,
                                                         const Starts& starts,
                                                         const Settings& settings) {
  const Swept swept = Sweep(player, starts, settings, 0).run();
  if (swept.unprovable) std::rethrow_exception(swept.unprovable);
  if (!swept.stop_reason.empty()) throw Stopped(swept.stop_reason);
  if (!swept.shells.back().ledger.losses.empty()) return std::nullopt;
  return swept.shells.back().ledger.tally(Starts::ORIENTED).mate_lengths;
}

}  // namespace

Board class_representative(const Board& start) {
  return OrientedStarts::board(Adapter(start).position(), {});
}

Board start_behind_prelude(const Board& start, const PreludeOptions& options) {
  const Position p = Adapter(start).position();
  const auto shift = [&](int a, int b, int c) {
    if (!options.range) return 0;
    return std::min(0, *options.range - std::max({a, b, c})) +
           std::max(0, -*options.range - std::min({a, b, c}));
  };
  return place(p, {shift(p.rook1.x, p.rook2.x, p.king.x), shift(p.rook1.y, p.rook2.y, p.king.y)});
}

void check_prelude(ProgramProof& proof, Contestant* original, const PreludeOptions& options) {
  const Settings& settings = proof.settings;
  check_images(proof.player.contestant(), original, options, REAL_CLASSES, settings, settings.stop);
  {
    SearchedContestant searched(proof.player);
    check_images(searched, nullptr, options, SEARCHED_CLASSES, settings,
                 StopSource(settings.stop, SEARCHED_SECONDS).token());
  }
  Settings small = settings;
  small.radius = PLAIN_RADIUS;
  small.shard.reset();
  small.counts_all = false;
  if (mate_lengths(proof.player, OrientedStarts(PLAIN_RADIUS), small) !=
      mate_lengths(proof.player, AbsoluteStarts(small), small)) {
    throw Contradiction(
        "the submission has other games from all the smallest starts than from one "
        "start of each class");
  }
}

}  // namespace kinghunt
