// The strict list of what a program may use from the system's libraries.
#pragma once

#include <string>

namespace kinghunt {

// The function's address, if it is known to keep no state and to see nothing outside. Else null.
void* find_pure_function(const std::string& name);

// A function that tells of a world where the clock stands still and no file exists. Else null.
// A search with these can find a lost game, but it proves nothing.
void* find_stand_in(const std::string& name);

// Throws Uncaptured or LooksOutside, for a program that has used an import that is not pure.
[[noreturn]] void refuse_import(const std::string& name);

}  // namespace kinghunt
