// Child processes that do not outlive their owner.
#pragma once

#include <sys/types.h>

#include <chrono>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace kinghunt {

using Command = std::vector<std::string>;

// Runs in a process group of its own, which the destructor kills and reaps.
class Child {
 public:
  struct Streams {
    int in;
    int out;
    int err;
  };

  // Throws InputError if the command cannot be started. An empty `folder` is the current one.
  Child(const Command& command, Streams streams, const std::filesystem::path& folder = {});
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child();

  [[nodiscard]] pid_t pid() const { return pid_; }

  // How it ended, as a shell says it: the exit code, or 128 plus the signal. Nothing if it
  // still runs after `patience`.
  [[nodiscard]] std::optional<int> wait(std::chrono::milliseconds patience) const;

 private:
  pid_t pid_ = -1;
};

struct Finished {
  std::optional<int> status;  // As Child::wait gives it.
  std::string output;         // Standard output and error together.

  [[nodiscard]] bool succeeded() const { return status == 0; }
};

// Runs a command with no input. Throws Stopped if the run is stopped meanwhile.
Finished run_command(const Command& command, const std::filesystem::path& folder = {},
                     std::chrono::seconds patience = std::chrono::minutes(10));

}  // namespace kinghunt
