// What king_hunt.pml calls: the oriented starts, the rules, and STRATEGY compiled inline.
#include <algorithm>
#include <climits>
#include <cstdlib>
#include <string>
#include <vector>

#include STRATEGY  // NOLINT(bugprone-suspicious-include)
#include "verifier/players/strategy/oriented_starts.hpp"

namespace kinghunt {
namespace {

// SPIN's verifier owns the command line.
const int RADIUS = std::stoi(std::getenv("RADIUS"));
const OrientedStarts STARTS(RADIUS);

// Stays valid, as a depth-first search finishes one chunk before it loads the next.
std::vector<Position> loaded;

// A byte a coordinate keeps SPIN's states small. A strategy that needs more aborts the run.
struct State {
  signed char coordinates[6];
  unsigned char steps;  // Steps::bits without the centre.
};

bool move_white(const Position& before, State& state) {
  const Move move = play(before).move;
  if (!is_legal(before, move)) return false;
  const Position p = after(before, move);
  const Steps steps = replies(p);
  const Status outcome = status(p, steps);
  signed char* next = state.coordinates;
  for (const int coordinate : {p.rook1.x, p.rook1.y, p.rook2.x, p.rook2.y, p.king.x, p.king.y}) {
    if (magnitude(coordinate) > 127) std::abort();
    *next++ = static_cast<signed char>(coordinate);
  }
  state.steps = static_cast<unsigned char>((steps.bits & 0x0F) | (steps.bits >> 1 & 0xF0));
  return outcome == Status::PLAYING || outcome == Status::MATE;
}

}  // namespace

extern "C" int chunk_count() {
  int count = 0;
  for (int shell = 1; shell <= RADIUS; ++shell) count += STARTS.chunks(shell);
  return count;
}

extern "C" int load_chunk(int chunk) {
  int shell = 1;
  while (chunk >= STARTS.chunks(shell)) chunk -= STARTS.chunks(shell++);
  loaded.clear();
  STARTS.for_each(shell, chunk,
                  [](const Position& p, Square, std::uint64_t) { loaded.push_back(p); });
  if (loaded.empty() || loaded.size() > 8 * SHRT_MAX) std::abort();
  return static_cast<int>(loaded.size());
}

// The last block of a chunk is filled up with its last start.
extern "C" [[gnu::flatten]] int first_move(int start, State* state) {
  return move_white(loaded[std::min(static_cast<std::size_t>(start), loaded.size() - 1)], *state);
}

extern "C" [[gnu::flatten]] int next_move(int step, State* state) {
  const signed char* c = state->coordinates;
  const Position p{{c[0], c[1]}, {c[2], c[3]}, {c[4], c[5]}};
  return move_white(after_reply(p, *Steps{1U << (step + step / 4)}), *state);
}

}  // namespace kinghunt
