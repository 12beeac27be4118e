// Source files that the program carries with it, so that it needs no checkout: all of strategy/,
// and whatever lies in a folder named embedded/.
#pragma once

#include <map>
#include <string_view>

namespace kinghunt {

// By path from the top of the source tree.
const std::map<std::string_view, std::string_view>& embedded_files();

inline std::string_view embedded_file(std::string_view path) { return embedded_files().at(path); }

}  // namespace kinghunt
