// The check of STRATEGY that a contestant would write: one thread, a std::unordered_map, and every
// start up to a shift, with no use of symmetry. Usage: plain_NAME RADIUS
#include <sys/resource.h>

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <unordered_map>

#include STRATEGY  // NOLINT(bugprone-suspicious-include)
#include "adapter.hpp"

using namespace kinghunt;

static int moves_to_mate(const Position& p) {
  static std::unordered_map<std::uint64_t, int> memo;
  std::uint64_t key = 0;
  for (const int coordinate : {p.rook1.x, p.rook1.y, p.rook2.x, p.rook2.y, p.king.x, p.king.y}) {
    key = key * 1021 + static_cast<std::uint64_t>(coordinate + 510);
  }
  const auto [entry, is_new] = memo.try_emplace(key, 0);
  int& moves = entry->second;
  if (!is_new && moves == 0) std::exit(1);  // Black has come round in a loop.
  if (!is_new) return moves;

  const Move move = play(p).move;
  if (!is_safe(p, move)) std::exit(1);
  const Position next = after(p, move);
  int longest = 0;
  for (const Square step : replies(next)) {
    longest = std::max(longest, moves_to_mate(after_reply(next, step)));
  }
  return moves = longest + 1;
}

// Calls `visit` with the pieces' coordinates on one axis, and how many shifts of them fit.
template <class Visit>
static void for_each_on_axis(int radius, Visit visit) {
  for (int a = -2 * radius; a <= 2 * radius; ++a) {
    for (int b = -2 * radius; b <= 2 * radius; ++b) {
      for (int c = -2 * radius; c <= 2 * radius; ++c) {
        const int shifts = 2 * radius + 1 - std::max({0, a, b, c}) + std::min({0, a, b, c});
        if (shifts > 0) visit(a, b, c, shifts);
      }
    }
  }
}

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  const int radius = std::stoi(argv[1]);
  long long starts = 0;
  int longest = 0;
  for_each_on_axis(radius, [&](int x1, int x2, int x3, int columns) {
    for_each_on_axis(radius, [&](int y1, int y2, int y3, int rows) {
      const Position start{{x1, y1}, {x2, y2}, {x3, y3}};
      if (!is_legal_start(start)) return;
      starts += columns * rows;
      longest = std::max(longest, moves_to_mate(orient(start).view(start)));
    });
  });
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  std::printf("%lld starts\n%d moves\n%ld bytes\n", starts, longest, usage.ru_maxrss * 1024);
}
