#include "verifier/hunt/openings.hpp"

#include <array>

#include "strategy/rules.hpp"

namespace kinghunt {
namespace {

constexpr std::size_t OPENINGS_PER_BATCH = 16;

// Starts take these kinds in turn. A number stands for the next of all the positions that have
// White's pieces within that distance of the black king.
constexpr std::array LISTED_REACHES = {2, 3, 3};
constexpr std::uint64_t LIST_OFFSET = 7 * 7 * 7 * 7 * 7 * 7 / 2;
constexpr std::array DRAWN_KINDS = {StartKind::MIXED,    StartKind::MIXED,   StartKind::MIXED,
                                    StartKind::MIXED,    StartKind::MIXED,   StartKind::EXTREME,
                                    StartKind::ALIGNED,  StartKind::CROWDED, StartKind::SMALL,
                                    StartKind::COLLINEAR};

// On each axis, against a rim of the radius or anywhere between. Nothing if it does not fit.
std::optional<Board> put_within(int radius, const Position& p, Random& random) {
  Square black{};
  for (const auto axis : {&Square::x, &Square::y}) {
    const auto [least, most] = std::minmax({0, p.rook1.*axis, p.rook2.*axis, p.king.*axis});
    const int low = -radius - least;
    const int high = radius - most;
    if (low > high) return std::nullopt;
    const int anywhere = random.between(low, high);
    black.*axis = random.pick(std::array{low, high, anywhere, anywhere});
  }
  return place(p, black);
}

// Attacks a rook if it can, as that is what an opening must cope with, or else steps at random.
Square provoke(const Position& position, Random& random) {
  const bool attacks_rook = !random.one_in(3);
  Square best{};
  double best_merit = -1;
  for (const Square step : replies(position)) {
    const bool touches = distance(position.rook1, step) <= 1 || distance(position.rook2, step) <= 1;
    const double merit = random.fraction() + (attacks_rook && touches ? 1 : 0);
    if (merit <= best_merit) continue;
    best = step;
    best_merit = merit;
  }
  return best;
}

}  // namespace

Board OpeningSweep::start(std::uint64_t index, Random& random) const {
  constexpr std::size_t KINDS = LISTED_REACHES.size() + DRAWN_KINDS.size();
  const std::size_t kind = index % KINDS;
  if (kind < DRAWN_KINDS.size()) return starts_.draw(DRAWN_KINDS.at(kind), random);
  // Lists of one reach begin far apart, so that they do not repeat each other.
  const Board listed =
      placing(LISTED_REACHES.at(kind - DRAWN_KINDS.size()), index / KINDS + kind * LIST_OFFSET);
  const Position position{listed.rook1, listed.rook2, listed.king};
  const std::optional<Board> board =
      is_legal_start(position) ? put_within(starts_.radius, position, random) : std::nullopt;
  return board ? starts_.admit(*board) : starts_.draw(StartKind::CROWDED, random);
}

std::optional<Refereed> OpeningSweep::advance(GamePool& pool, std::size_t count) {
  const std::uint64_t first_batch = batches_;
  batches_ += count / OPENINGS_PER_BATCH;
  const auto play_batch = [&](GamePool::Worker& worker, std::size_t job) {
    const std::uint64_t batch = first_batch + job;
    Random random(seed_ << 32 ^ batch);
    const Defender black = [&](const Game& game, const Board& now) -> std::optional<Square> {
      if (std::ssize(game.moves) >= random.between(2, 3)) return std::nullopt;
      return provoke(relative(now), random);
    };
    std::optional<Refereed> lost;
    std::size_t played = 0;
    for (; played < OPENINGS_PER_BATCH && !lost && !worker.pause.requested(); ++played) {
      Refereed game = worker.play(start(batch * OPENINGS_PER_BATCH + played, random), black);
      if (game.failure) lost = std::move(game);
    }
    played_ += played;
    return lost;
  };
  return pool.find_first(batches_ - first_batch, play_batch);
}

}  // namespace kinghunt
