// A program that looks outside is never proved. But most do so only to seed a generator that they
// never use, so a search with the clock stopped finds faults that are too rare for a hunt.
#pragma once

#include <optional>
#include <string_view>

#include "verifier/hunt/tables.hpp"
#include "verifier/settings.hpp"

namespace kinghunt {

// The first game that the program loses with stand-ins for the outside world, if one is found in
// time. Only the real process can tell whether it is really lost.
std::optional<Trial> find_lead(std::string_view object, Contestant& real, Settings settings,
                               double seconds);

}  // namespace kinghunt
