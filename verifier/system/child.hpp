// Child processes that do not outlive their owner.
#pragma once

#include <sys/types.h>

#include <chrono>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "verifier/system/files.hpp"
#include "verifier/system/stop.hpp"

namespace kinghunt {

using Command = std::vector<std::string>;
// Environment variables that a child gets besides, or instead of, our own.
using Variables = std::map<std::string, std::string>;

// Neither end is inherited.
struct Pipe {
  Pipe();

  Descriptor reading;
  Descriptor writing;
};

// Runs in a process group of its own. The destructor kills and reaps it with all its descendants,
// and if this process is killed first, the kernel kills the group.
class Child {
 public:
  struct Streams {
    int in;
    int out;
    int err;
  };

  // Throws SystemError if the command cannot be started. An empty `folder` is the current one.
  Child(const Command& command, Streams streams, const std::filesystem::path& folder = {},
        const Variables& variables = {});
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child();

  [[nodiscard]] pid_t pid() const { return pid_; }

  // How it ended, as a shell says it: the exit code, or 128 plus the signal. Nothing if it
  // still runs after `patience`.
  [[nodiscard]] std::optional<int> wait(std::chrono::milliseconds patience) const;

 private:
  pid_t pid_ = -1;
  Pipe death_pipe_;  // Its closing makes the kernel kill the group.
};

// The processes that one thread has started or adopted.
std::vector<pid_t> children_of(pid_t process, pid_t thread);

struct Finished {
  std::optional<int> status;  // As Child::wait gives it.
  std::string output;         // Standard output and error together.

  [[nodiscard]] bool succeeded() const { return status == 0; }
};

// Runs a command with no input. Throws Stopped if `stop` is requested meanwhile.
Finished run_command(const Command& command, const StopToken& stop,
                     const std::filesystem::path& folder = {},
                     std::chrono::seconds patience = std::chrono::minutes(10),
                     std::size_t max_output = 1 << 16, const Variables& variables = {});

}  // namespace kinghunt
