#include "verifier/system/machine.hpp"

#include <malloc.h>
#include <sys/resource.h>
#include <sys/utsname.h>
#include <tbb/info.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <fstream>
#include <vector>

namespace kinghunt {
namespace {

namespace fs = std::filesystem;

// The folders of our control groups and of their ancestors, any of which may set a limit.
std::vector<fs::path> limiting_folders(const ControlGroups& groups) {
  std::vector<fs::path> folders;
  std::ifstream membership(groups.membership);
  // A line is "number:controllers:/path"; version 2 has no controllers.
  std::string number;
  std::string controllers;
  std::string path;
  while (std::getline(membership, number, ':') && std::getline(membership, controllers, ':') &&
         std::getline(membership, path)) {
    folders.push_back(groups.root / controllers);
    for (const fs::path& part : fs::path(path).relative_path()) {
      folders.push_back(folders.back() / part);
    }
  }
  return folders;
}

std::uint64_t status_bytes(std::string_view label) {
  std::ifstream status("/proc/self/status");
  std::string word;
  while (status >> word && word != label) {
  }
  std::uint64_t kibibytes = 0;
  status >> kibibytes;
  return kibibytes * 1024;
}

}  // namespace

int usable_cores(const ControlGroups& groups) {
  int cores = tbb::info::default_concurrency();
  for (const fs::path& folder : limiting_folders(groups)) {
    double quota = 0;
    double period = 0;
    if (!(std::ifstream(folder / "cpu.max") >> quota >> period)) {
      std::ifstream(folder / "cpu.cfs_quota_us") >> quota;
      std::ifstream(folder / "cpu.cfs_period_us") >> period;
    }
    if (quota > 0 && period > 0)
      cores = std::min(cores, static_cast<int>(std::ceil(quota / period)));
  }
  return cores;
}

std::uint64_t usable_memory(const ControlGroups& groups) {
  auto bytes = static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
  for (const fs::path& folder : limiting_folders(groups)) {
    for (const char* file : {"memory.max", "memory.limit_in_bytes"}) {
      std::uint64_t limit = 0;
      if (std::ifstream(folder / file) >> limit) bytes = std::min(bytes, limit);
    }
  }
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
    rlimit limit{};
    if (getrlimit(resource, &limit) == 0) bytes = std::min<std::uint64_t>(bytes, limit.rlim_cur);
  }
  return bytes;
}

// getrusage would also count the process that started this one.
std::uint64_t peak_memory() { return status_bytes("VmHWM:"); }
std::uint64_t resident_memory() { return status_bytes("VmRSS:"); }

std::string environment(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

void reset_peak_memory() {
  malloc_trim(0);
  std::ofstream("/proc/self/clear_refs") << 5;
}

std::string host_name() {
  utsname system{};
  uname(&system);
  return system.nodename;
}

}  // namespace kinghunt
