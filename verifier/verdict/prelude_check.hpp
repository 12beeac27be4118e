// A certificate searches one start of each class, and so rests on the submission playing every
// start as the image of that one. These checks hold it to strategy/adapter.hpp.
#pragma once

#include "verifier/players/strategy/oriented_starts.hpp"
#include "verifier/toolchain/prelude.hpp"
#include "verifier/verdict/program_proof.hpp"

namespace kinghunt {

// The start of the same class that the search plays.
Board class_representative(const Board& start);

// The start as the code behind the prelude reads it.
Board start_behind_prelude(const Board& start, const PreludeOptions& options);

// Plays games in all orientations, in the engine and as real processes, and searches the smallest
// starts with no reduction. `original`, if given, is the user's own file, which must play the same
// games. Throws Contradiction.
void check_prelude(ProgramProof& proof, Contestant* original, const PreludeOptions& options);

}  // namespace kinghunt
