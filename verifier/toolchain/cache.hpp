// Keeps what was built from one run to the next, in a folder that only this user can write to.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace kinghunt {

// An empty folder inside the cache, removed with its content. One that a killed run leaves behind
// is removed by a later run.
class ScratchFolder {
 public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

// The folder that `build` filled for this `identity`, which must hold everything that the build
// depends on; this program's own build is added to it. An entry appears whole or not at all, so
// runs can share the cache. One that is damaged is built again.
std::filesystem::path cached_build(std::string_view identity,
                                   const std::function<void(const std::filesystem::path&)>& build);

// Compiler flags for a link in `folder`. The entry then lasts only until a library that the linker
// read has changed.
std::vector<std::string> track_libraries(const std::filesystem::path& folder);

}  // namespace kinghunt
