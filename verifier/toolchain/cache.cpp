#include "verifier/toolchain/cache.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdlib>
#include <cstring>
#include <fstream>
#include <set>

#include "verifier/system/files.hpp"
#include "verifier/system/machine.hpp"

namespace kinghunt {
namespace {

namespace fs = std::filesystem;

constexpr std::chrono::days KEEP_UNUSED_FOR{30};
constexpr std::chrono::days KEEP_SCRATCH_FOR{1};
constexpr const char* SCRATCH_PREFIX = "scratch-";
constexpr const char* MANIFEST = ".manifest";
constexpr const char* LIBRARIES = ".libraries";

// What the cache holds is loaded and run, so nobody else may be able to write there.
bool make_private(const fs::path& folder) {
  std::error_code ignored;
  fs::create_directories(folder.parent_path(), ignored);
  mkdir(folder.c_str(), S_IRWXU);
  struct stat info{};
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
  for (const fs::directory_entry& entry : fs::directory_iterator(cache, ignored)) {
    const bool is_scratch = entry.path().filename().string().starts_with(SCRATCH_PREFIX);
    const auto oldest =
        fs::file_time_type::clock::now() - (is_scratch ? KEEP_SCRATCH_FOR : KEEP_UNUSED_FOR);
    std::error_code gone;
    if (entry.last_write_time(gone) < oldest && !gone) fs::remove_all(entry.path(), ignored);
  }
}

// Changes whenever the file does.
std::string stamp(const fs::path& file) {
  struct stat info{};
  if (stat(file.c_str(), &info) != 0) return "absent";
  return fmt::format("{} {}.{}", info.st_size, info.st_mtim.tv_sec, info.st_mtim.tv_nsec);
}

// Describes all that an entry holds, and the libraries outside the cache that it was linked with.
std::string describe_entry(const fs::path& entry) {
  std::set<std::string> lines;
  for (const fs::directory_entry& file : fs::recursive_directory_iterator(entry)) {
    if (file.is_symlink() || !file.is_regular_file() || file.path() == entry / MANIFEST) continue;
    lines.insert(fmt::format("{} {:o} {}", file.path().lexically_relative(entry).string(),
                             static_cast<unsigned>(file.status().permissions()),
                             sha256(read_file(file, SIZE_MAX))));
  }
  // The list is in Make's syntax, and has a line "FILE:" for each input.
  std::ifstream libraries(entry / LIBRARIES);
  for (std::string line; std::getline(libraries, line);) {
    if (!line.ends_with(':') || line.starts_with(entry.parent_path().string())) continue;
    line.pop_back();
    lines.insert(fmt::format("{} {}", line, stamp(line)));
  }
  return fmt::format("files\n{}\n", fmt::join(lines, "\n"));
}

bool is_intact(const fs::path& entry) try {
  return read_file(entry / MANIFEST) == describe_entry(entry);
} catch (const std::runtime_error&) {
  return false;
}

}  // namespace

ScratchFolder::ScratchFolder() {
  const fs::path cache = cache_folder();
  std::string pattern = cache / fmt::format("{}XXXXXX", SCRATCH_PREFIX);
  if (mkdtemp(pattern.data()) == nullptr) {
    throw SystemError(fmt::format("cannot write in {}: {}", cache.string(), std::strerror(errno)));
  }
  path_ = pattern;
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

fs::path cached_build(std::string_view identity,
                      const std::function<void(const fs::path&)>& build) {
  // How things are built is part of this program, so another build of it shares no entries.
  static const std::string this_program = sha256(read_file("/proc/self/exe", SIZE_MAX));
  const fs::path cache = cache_folder();
  fs::path entry = cache / sha256(this_program + sha256(identity));
  std::error_code ignored;
  fs::last_write_time(entry, fs::file_time_type::clock::now(), ignored);
  if (is_intact(entry)) return entry;

  prune(cache);
  const ScratchFolder draft;
  build(draft.path());
  replace_file(draft.path() / MANIFEST, describe_entry(draft.path()));

  const Descriptor lock(open(cache.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  flock(lock.get(), LOCK_EX);
  if (!is_intact(entry)) {  // Else another run has built it meanwhile, and may be using it.
    fs::remove_all(entry);
    fs::rename(draft.path(), entry);
  }
  return entry;
}

std::vector<std::string> track_libraries(const fs::path& folder) {
  return {"-Xlinker", "--dependency-file=" + (folder / LIBRARIES).string()};
}

}  // namespace kinghunt
