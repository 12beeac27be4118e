#include "verifier/toolchain/cache.hpp"

#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdlib>
#include <cstring>

#include "verifier/system/files.hpp"
#include "verifier/system/machine.hpp"

namespace kinghunt {
namespace {

namespace fs = std::filesystem;

constexpr std::chrono::days KEEP_UNUSED_FOR{30};

// What the cache holds is loaded and run, so nobody else may be able to write there.
bool make_private(const fs::path& folder) {
  std::error_code ignored;
  fs::create_directories(folder.parent_path(), ignored);
  mkdir(folder.c_str(), S_IRWXU);
  struct stat info {};
  return lstat(folder.c_str(), &info) == 0 && S_ISDIR(info.st_mode) && info.st_uid == geteuid() &&
         (info.st_mode & (S_IWGRP | S_IWOTH)) == 0 && chmod(folder.c_str(), S_IRWXU) == 0;
}

fs::path cache_folder() {
  const fs::path named = environment("XDG_CACHE_HOME");
  fs::path usual =
      (named.is_absolute() ? named : fs::path(environment("HOME")) / ".cache") / "kinghunt";
  if (usual.is_absolute() && make_private(usual)) return usual;
  fs::path temporary =
      fs::absolute(fs::temp_directory_path()) / fmt::format("kinghunt-{}", geteuid());
  if (make_private(temporary)) return temporary;
  throw SystemError("no private folder for builds: set XDG_CACHE_HOME to a folder of your own");
}

void prune(const fs::path& cache) {
  std::error_code ignored;
  const auto oldest = fs::file_time_type::clock::now() - KEEP_UNUSED_FOR;
  for (const fs::directory_entry& entry : fs::directory_iterator(cache, ignored)) {
    std::error_code gone;
    if (entry.last_write_time(gone) < oldest && !gone) fs::remove_all(entry.path(), ignored);
  }
}

}  // namespace

fs::path cached_build(std::string_view identity,
                      const std::function<void(const fs::path&)>& build) {
  const fs::path cache = cache_folder();
  fs::path entry = cache / sha256(identity);
  std::error_code missing;
  fs::last_write_time(entry, fs::file_time_type::clock::now(), missing);
  if (!missing) return entry;

  prune(cache);
  std::string draft = cache / "draft-XXXXXX";
  if (mkdtemp(draft.data()) == nullptr) {
    throw SystemError(fmt::format("cannot write in {}: {}", cache.string(), std::strerror(errno)));
  }
  std::error_code ignored;
  try {
    build(draft);
  } catch (...) {
    fs::remove_all(draft, ignored);
    throw;
  }
  fs::rename(draft, entry, ignored);  // Fails if another run built the same thing first.
  fs::remove_all(draft, ignored);
  return entry;
}

}  // namespace kinghunt
