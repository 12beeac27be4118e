// Confirms a finished proof without searching, and without the search's rules, enumeration or
// weights. It takes the memo as a list of claims, "mate within n from here", and checks that
//
//   1. the real adapter shows all images of a start alike, and turns the board rigidly;
//   2. what it shows of each start leads by a legal move to a claim within the limit;
//   3. every claim is a mate, or each reply to it leads by a legal move to a smaller claim;
//   4. the starts, counted afresh, give the histogram that is reported.
//
// By induction on n, 1 to 3 are the whole theorem, however the claims were found.
#pragma once

#include "reports/result.hpp"
#include "strategy/adapter.hpp"
#include "verifier/players/strategy/memo.hpp"
#include "verifier/players/strategy/strategy.hpp"

namespace kinghunt {

using ChooseFrame = Frame (*)(const Position&);

// Throws Contradiction with the first disagreement. Tests pass a broken `choose_frame`.
void audit(Strategy& strategy, Memo& claims, const Result& result, int threads,
           const StopToken& stop, ChooseFrame choose_frame = orient);

}  // namespace kinghunt
