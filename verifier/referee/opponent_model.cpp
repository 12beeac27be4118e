#include "verifier/referee/opponent_model.hpp"

#include <algorithm>
#include <array>
#include <tuple>

namespace kinghunt {
namespace {

using Slack = OpponentModel::Slack;

constexpr int NEVER = 1000;
// Where the moves so far fit several, the first is taken.
constexpr auto SLACKS =
    std::to_array<Slack>({{NEVER, NEVER}, {3, NEVER}, {3, 5}, {1, NEVER}, {2, 2}, {1, 1}});

constexpr std::size_t BEAM_WIDTH = 64;
constexpr int BEAM_DEPTH = 100;

// A position in which the rooks are out of reach, so that only their lines matter. All is measured
// from the black king.
struct Fenced {
  Square king;
  Square fences;  // The file that one rook holds, and the rank that the other holds.

  explicit Fenced(const Position& p) : king(p.king) {
    const auto width = [](Square rook) { return magnitude(rook.x) - magnitude(rook.y); };
    const bool first_holds_rank = width(p.rook1) >= width(p.rook2);
    fences = first_holds_rank ? Square{p.rook2.x, p.rook1.y} : Square{p.rook1.x, p.rook2.y};
  }

  [[nodiscard]] Position position() const { return {{NEVER, fences.y}, {fences.x, NEVER}, king}; }
};

using Axis = int Square::*;

// The side of Black on which a fence belongs: opposite the king, or else where it is.
int side_for(const Fenced& p, Axis axis) {
  return p.king.*axis != 0 ? -sign(p.king.*axis) : p.fences.*axis >= 0 ? 1 : -1;
}

bool allows_mate(const Fenced& p) {
  return distance(p.king) == 2 && ((p.king.x == 0 && p.fences.y == -p.king.y / 2) ||
                                   (p.king.y == 0 && p.fences.x == -p.king.x / 2));
}

Fenced after_expected_move(Fenced p, Slack slack) {
  const bool beside = magnitude(p.king.x) > magnitude(p.king.y);
  const Axis back = beside ? &Square::x : &Square::y;
  const Axis side = beside ? &Square::y : &Square::x;
  const auto follows = [&](Axis axis, int allowed) {
    const int room = p.fences.*axis * side_for(p, axis);
    if (0 < room && room <= allowed) return false;
    p.fences.*axis = side_for(p, axis);
    return true;
  };
  if (follows(back, slack.back) || follows(side, slack.side)) return p;
  if (distance(p.king) > 2) {
    p.king.*back -= sign(p.king.*back);
    p.king.*side += sign(-side_for(p, side) - p.king.*side);
  } else if (!follows(back, 1) && !follows(side, 1) && magnitude(p.king.*side) == 2) {
    p.king.*side /= 2;
  }
  return p;
}

// A line of play in the beam, with White to move.
struct BeamLine {
  Fenced end;
  Steps first_replies;  // Every one that leads here.
  int promise;          // Distance from the king, and above all room to run from it.

  BeamLine(const Fenced& before, Square step, Steps first, Slack slack)
      : end(before), first_replies(first) {
    end.king = before.king - step;
    end.fences = before.fences - step;
    const auto room = [&](Axis axis) {
      return std::clamp(end.fences.*axis * side_for(end, axis), 0, slack.back);
    };
    promise = distance(end.king) + 2 * (room(&Square::x) + room(&Square::y));
  }

  [[nodiscard]] auto order() const { return std::tuple(-promise, end.king, end.fences); }
};

// The most promising lines, each once.
std::vector<BeamLine> narrowed(std::vector<BeamLine> lines) {
  std::ranges::sort(lines, {}, &BeamLine::order);
  std::vector<BeamLine> beam;
  for (const BeamLine& line : lines) {
    if (!beam.empty() && beam.back().order() == line.order()) {
      beam.back().first_replies.bits |= line.first_replies.bits;
    } else if (beam.size() < BEAM_WIDTH) {
      beam.push_back(line);
    }
  }
  return beam;
}

}  // namespace

OpponentModel::OpponentModel(const Game& so_far) {
  std::array<int, SLACKS.size()> hits{};
  Position p = relative(so_far.start);
  for (std::size_t ply = 0; ply < so_far.moves.size(); ++ply) {
    const Fenced before(p);
    p = after(p, so_far.moves[ply]);
    for (std::size_t i = 0; i < SLACKS.size(); ++i) {
      if (after_expected_move(before, SLACKS[i]).fences == Fenced(p).fences) ++hits[i];
    }
    if (ply < so_far.replies.size()) p = after_reply(p, so_far.replies[ply]);
  }
  slack_ = SLACKS.at(static_cast<std::size_t>(std::ranges::max_element(hits) - hits.begin()));
}

Steps OpponentModel::longest_lasting(const Position& position, Steps candidates) const {
  std::vector<BeamLine> beam;
  for (const Square step : candidates)
    beam.emplace_back(Fenced(position), step, Steps{Steps::bit(step)}, slack_);
  for (int depth = 0; depth < BEAM_DEPTH; ++depth) {
    Steps alive{};
    std::vector<BeamLine> next;
    for (const BeamLine& line : beam) {
      if (allows_mate(line.end)) continue;
      alive.bits |= line.first_replies.bits;
      const Fenced moved = after_expected_move(line.end, slack_);
      for (const Square step : replies(moved.position()))
        next.emplace_back(moved, step, line.first_replies, slack_);
    }
    if (alive.empty()) break;
    candidates = alive;
    if (candidates.size() == 1) break;
    beam = narrowed(std::move(next));
  }
  return candidates;
}

}  // namespace kinghunt
