// What this process may use, and has used, of the machine.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

namespace kinghunt {

// Where to read a container's quota; tests bring their own.
struct ControlGroups {
  std::filesystem::path membership = "/proc/self/cgroup";
  std::filesystem::path root = "/sys/fs/cgroup";
};

int usable_cores(const ControlGroups& groups = {});
std::uint64_t usable_memory(const ControlGroups& groups = {});

std::uint64_t resident_memory();
std::uint64_t peak_memory();
// Makes the peak start again from what is in use now, for the next of several runs.
void reset_peak_memory();
std::string host_name();

// An environment variable; empty if it is not set.
std::string environment(const char* name);

}  // namespace kinghunt
