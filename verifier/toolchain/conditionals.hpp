// Settles the #if groups of a bundle, so that no judge's macros or flags can pick another branch
// than the one that was verified.
#pragma once

#include <string_view>
#include <vector>

#include "verifier/toolchain/bundle.hpp"

namespace kinghunt {

// Keeps only the branches that one of `compilers` takes when the bundle follows `prelude`. A group
// on which they all agree loses its directives too. The first compiler must get through the text,
// or its messages are an InputError; any other that does not has no say.
void settle_conditionals(Bundle& bundle, std::string_view prelude,
                         const std::vector<Compiler>& compilers);

}  // namespace kinghunt
