#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "verifier/search/ledger.hpp"

namespace kinghunt {

// How far a sweep has got. A sweep that is given one goes on from there, and moves it on after
// each shell and each period.
struct Bookmark {
  std::vector<Ledger> shells;  // From radius 1. All but the last are finished.
  int chunks_done = 0;         // Of the last.
  // In seconds. Each move makes the threads wait for the slowest of them.
  std::optional<double> period = 2;
  // Called after each move of the bookmark, while no thread searches, with the seconds that the
  // rest is likely to take.
  std::function<void(double)> on_move = [](double) {};
};

}  // namespace kinghunt
