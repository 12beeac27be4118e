// Confirms a finished proof without searching, and without the search's rules, enumeration or
// weights. It takes the memo as a list of claims, "mate within n from here", and checks that
//
//   1. every start, through the real adapter, leads by a legal move to a claim within the limit;
//   2. every claim is a mate, or each reply to it leads by a legal move to a smaller claim;
//   3. the starts, counted afresh, give the histogram that is reported.
//
// By induction on n, 1 and 2 are the whole theorem, however the claims were found.
#pragma once

#include "reports/result.hpp"
#include "strategy/adapter.hpp"
#include "verifier/players/strategy/memo.hpp"
#include "verifier/players/strategy/strategy.hpp"

namespace kinghunt {

// Throws Contradiction with the first disagreement. Tests pass a broken `choose_frame`.
void audit(Strategy& strategy, Memo& claims, const Result& result, int threads,
           const StopToken& stop, Frame (*choose_frame)(const Position&) = orient);

}  // namespace kinghunt
