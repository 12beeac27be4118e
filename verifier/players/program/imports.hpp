// The strict list of what a program may use from the system's libraries.
#pragma once

#include <string>

namespace kinghunt {

// The function's address, if it is known to keep no state and to see nothing outside. Else null.
void* find_pure_function(const std::string& name);

// Completes "the program ...", for one that has used any other import.
std::string describe_import(const std::string& name);

}  // namespace kinghunt
