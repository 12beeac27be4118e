// Keeps what was built, from one run to the next.
#pragma once

#include <filesystem>
#include <functional>
#include <string_view>

namespace kinghunt {

// The folder that `build` filled for this `identity`, which must hold everything that the build
// depends on. An entry appears whole or not at all, so runs can share the cache.
std::filesystem::path cached_build(std::string_view identity,
                                   const std::function<void(const std::filesystem::path&)>& build);

}  // namespace kinghunt
