// Finds what a strategy's code can reach beyond its arguments and its own constants.
#pragma once

#include <string>

#include "verifier/toolchain/bundle.hpp"
#include "verifier/toolchain/elf.hpp"

namespace kinghunt {

// The first such thing, with the fix; empty if there is none. `library` was linked from `assembly`.
std::string find_outside_influence(const Bundle& source, const std::string& assembly,
                                   const ElfFile& library);

// A symbol as its author would write it.
std::string readable_symbol(const std::string& symbol);

}  // namespace kinghunt
