// Fence Black in with the rooks, walk the king up, and mate against a fence.
//
// Rook 1 always holds a rank and rook 2 a file. A fence is the line just behind Black as seen from
// the white king, and it serves as the edge that this board lacks:
//
//          . | . . .        The kings are in opposition and rook 2's fence is tight,
//          . | k . K        so rook 1 mates by sliding to Black's file.
//          . | . . .
//   R1 - - - + - - -
//            R2
#include "kinghunt.hpp"

using namespace kinghunt;

namespace {

// A rook waits at FAR along its line, and goes back there if Black comes within NEAR of it.
// One fixed target makes different games meet, which keeps the proof small.
constexpr int NEAR = 32;
constexpr int FAR = -64;

// How far Black may get from the back fence, and from either rook's line, before the rook follows.
// Following every step would leave the king no time to walk.
constexpr int FENCE_SLACK = 3;
constexpr int LINE_SLACK = 5;

// A square's coordinates across the line that a rook holds, and along it.
int across(Piece rook, Square s) { return rook == ROOK1 ? s.y : s.x; }
int along(Piece rook, Square s) { return rook == ROOK1 ? s.x : s.y; }

Move if_safe(const Position& p, Move move) { return is_safe(p, move) ? move : Move{}; }

int clip(int length) { return magnitude(length) > ROOK_REACH ? sign(length) * ROOK_REACH : length; }

// Takes a rook to another line.
Move shift(const Position& p, Piece rook, int line) {
  const int length = clip(line - across(rook, p[rook]));
  return if_safe(p, {rook, rook == ROOK1 ? Square{0, length} : Square{length, 0}});
}

// Takes a rook to another place on its line.
Move slide(const Position& p, Piece rook, int place) {
  const int length = clip(place - along(rook, p[rook]));
  return if_safe(p, {rook, rook == ROOK1 ? Square{length, 0} : Square{0, length}});
}

int line_behind_black(const Position& p, Piece rook) { return across(rook, p.king) < 0 ? 1 : -1; }

// Out of Black's reach, yet one move away from giving check.
bool is_deployed(const Position& p, Piece rook) {
  const int place = magnitude(along(rook, p[rook]));
  return NEAR < place && place <= ROOK_REACH && magnitude(across(rook, p[rook])) <= LINE_SLACK;
}

bool is_fence(const Position& p, Piece rook) {
  const int line = across(rook, p[rook]);
  return line != 0 && magnitude(line) <= FENCE_SLACK && sign(line) != sign(across(rook, p.king));
}

// The rook whose fence stops Black from running straight away from the white king.
Piece back_rook(const Position& p) {
  return magnitude(p.king.x) < magnitude(p.king.y) ? ROOK1 : ROOK2;
}

Move mate(const Position& p) {
  if (distance(p.king) != 2) return {};
  const Move check = slide(p, other(back_rook(p)), 0);
  return check && status(after(p, check)) == Status::MATE ? check : Move{};
}

Move tighten(const Position& p, Piece rook) { return shift(p, rook, line_behind_black(p, rook)); }

// Where Black would take the rook on the nearest line, the next one will do.
Move build_fence(const Position& p, Piece rook) {
  if (is_fence(p, rook)) return {};
  const Move tight = tighten(p, rook);
  return tight ? tight : shift(p, rook, 2 * line_behind_black(p, rook));
}

Move deploy(const Position& p, Piece rook) {
  if (is_deployed(p, rook)) return {};
  return is_fence(p, rook) ? slide(p, rook, FAR) : build_fence(p, rook);
}

// Frees a rook that is blocked or tied to its partner: far away if it can, or else a short way.
Move untangle(const Position& p, Piece rook) {
  if (is_deployed(p, rook)) return {};
  if (const Move m = slide(p, rook, FAR)) return m;
  if (const Move m = slide(p, rook, -FAR)) return m;
  const Square from = p[rook];
  for (int length = 1; length <= NEAR; ++length) {
    if (const Move m = slide(p, rook, along(rook, from) + length)) return m;
    if (const Move m = slide(p, rook, along(rook, from) - length)) return m;
    if (const Move m = shift(p, rook, across(rook, from) + length)) return m;
    if (const Move m = shift(p, rook, across(rook, from) - length)) return m;
  }
  return {};
}

Move approach(const Position& p) { return if_safe(p, {KING, {-sign(p.king.x), -sign(p.king.y)}}); }

Move lose_a_move(const Position& p) { return {ROOK1, {sign(p.rook1.x), 0}}; }

}  // namespace

Decision play(const Position& p) {
  if (const Move m = mate(p)) return RULE("mate", m);

  // Each rook takes a line behind Black, then slides along it out of reach.
  if (const Move m = deploy(p, ROOK1)) return RULE("deploy rook 1 on a rank", m);
  if (const Move m = deploy(p, ROOK2)) return RULE("deploy rook 2 on a file", m);
  if (const Move m = untangle(p, ROOK1)) return RULE("untangle rook 1", m);
  if (const Move m = untangle(p, ROOK2)) return RULE("untangle rook 2", m);

  // Black cannot run, so the king gains ground.
  const Piece back = back_rook(p);
  if (const Move m = build_fence(p, back)) return RULE("cut off the retreat", m);
  if (const Move m = approach(p)) return RULE("walk the king up", m);

  // The kings are two apart. Take squares away until Black must step into opposition.
  if (const Move m = tighten(p, back)) return RULE("tighten the back fence", m);
  if (const Move m = tighten(p, other(back))) return RULE("tighten the side fence", m);
  return RULE("wait", lose_a_move(p));
}
