#include "verifier/system/child.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstring>
#include <fstream>
#include <iterator>
#include <mutex>
#include <set>
#include <thread>
#include <utility>

namespace kinghunt {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

// This process adopts the orphans of its children, so that even one that left its group is found.
// Any child that is not in `started` is such an orphan.
struct Children {
  Children() {
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    for (const pid_t inherited : children_of(getpid(), getpid())) started.insert(inherited);
  }

  void kill_orphans() const {
    for (bool found = true; std::exchange(found, false);) {
      for (const pid_t pid : children_of(getpid(), getpid())) {
        if (started.contains(pid) || getpgid(pid) == getpgrp()) continue;
        if (kill(pid, SIGKILL) == 0 && waitpid(pid, nullptr, 0) == pid) found = true;
      }
    }
  }

  std::mutex mutex;
  std::set<pid_t> started;
};

Children& children() {
  static Children only;
  return only;
}

// Runs between vfork and exec, so it must not allocate. A failure sends its errno to `report`.
[[noreturn]] void exec_child(char* const* argv, char* const* envp, Child::Streams streams,
                             const char* folder, pid_t parent, int report) {
  setpgid(0, 0);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  prctl(PR_SET_CHILD_SUBREAPER, 1);  // While it lives, its descendants stay below it.
  const rlimit no_core_file{0, 0};
  setrlimit(RLIMIT_CORE, &no_core_file);
  std::signal(SIGPIPE, SIG_DFL);
  if (getppid() == parent && dup2(streams.in, 0) >= 0 && dup2(streams.out, 1) >= 0 &&
      dup2(streams.err, 2) >= 0 && (*folder == '\0' || chdir(folder) == 0)) {
    execvpe(argv[0], argv, envp);
  }
  _exit(write(report, &errno, sizeof errno) < 0 ? 126 : 127);
}

// Unlike fork, vfork costs the same however much memory the search holds.
[[gnu::noinline]] pid_t spawn(char* const* argv, char* const* envp, Child::Streams streams,
                              const char* folder, int report) {
  const pid_t parent = getpid();
  const pid_t pid = vfork();  // NOLINT(bugprone-unsafe-functions)
  if (pid == 0) exec_child(argv, envp, streams, folder, parent, report);
  return pid;
}

// Whichever end of the pipe closes first, the other sends SIGKILL to the group. Both ends close
// when this process dies, however it dies.
void kill_when_closed(const Pipe& death_pipe, pid_t group) {
  for (const int end : {death_pipe.reading.get(), death_pipe.writing.get()}) {
    fcntl(end, F_SETOWN, -group);
    fcntl(end, F_SETSIG, SIGKILL);
    fcntl(end, F_SETFL, O_ASYNC);
  }
}

Command environment_with(const Variables& variables) {
  Command entries;
  for (const auto& [name, value] : variables) entries.push_back(fmt::format("{}={}", name, value));
  for (char** entry = environ; *entry != nullptr; ++entry) {
    if (!variables.contains({*entry, std::strcspn(*entry, "=")})) entries.emplace_back(*entry);
  }
  return entries;
}

std::vector<char*> null_terminated(Command& words) {
  std::vector<char*> pointers;
  for (std::string& word : words) pointers.push_back(word.data());
  pointers.push_back(nullptr);
  return pointers;
}

}  // namespace

Pipe::Pipe() {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot create a pipe");
  }
  reading = Descriptor(ends[0]);
  writing = Descriptor(ends[1]);
}

std::vector<pid_t> children_of(pid_t process, pid_t thread) {
  std::ifstream list(fmt::format("/proc/{}/task/{}/children", process, thread));
  return {std::istream_iterator<pid_t>(list), {}};
}

Child::Child(const Command& command, Streams streams, const std::filesystem::path& folder,
             const Variables& variables) {
  Command words = command;
  Command entries = environment_with(variables);
  const std::vector<char*> argv = null_terminated(words);
  const std::vector<char*> envp = null_terminated(entries);

  const std::lock_guard lock(children().mutex);
  Pipe report;  // A successful exec closes it with nothing written.
  pid_ = spawn(argv.data(), envp.data(), streams, folder.c_str(), report.writing.get());
  int error = errno;
  report.writing = Descriptor();
  if (pid_ < 0 || read(report.reading.get(), &error, sizeof error) != 0) {
    if (pid_ > 0) waitpid(pid_, nullptr, 0);
    throw SystemError(fmt::format("cannot run {}: {}", command.front(), std::strerror(error)));
  }
  children().started.insert(pid_);
  kill_when_closed(death_pipe_, pid_);
}

Child::~Child() {
  kill(-pid_, SIGKILL);
  kill(pid_, SIGKILL);
  siginfo_t ended{};
  waitid(P_PID, static_cast<id_t>(pid_), &ended, WEXITED | WNOWAIT);
  const std::lock_guard lock(children().mutex);
  waitpid(pid_, nullptr, 0);
  children().started.erase(pid_);
  children().kill_orphans();
}

std::optional<int> Child::wait(std::chrono::milliseconds patience) const {
  const Clock::time_point deadline = Clock::now() + patience;
  for (;; std::this_thread::sleep_for(1ms)) {
    // Left unreaped, so that its number still names the group when the destructor kills it.
    siginfo_t info{};
    waitid(P_PID, static_cast<id_t>(pid_), &info, WEXITED | WNOHANG | WNOWAIT);
    if (info.si_pid != 0) return info.si_status + (info.si_code == CLD_EXITED ? 0 : 128);
    if (Clock::now() >= deadline) return std::nullopt;
  }
}

Finished run_command(const Command& command, const StopToken& stop,
                     const std::filesystem::path& folder, std::chrono::seconds patience,
                     std::size_t max_output, const Variables& variables) {
  const Descriptor nothing(open("/dev/null", O_RDONLY | O_CLOEXEC));
  const Descriptor log(memfd_create("output", MFD_CLOEXEC));
  const Child child(command, {nothing.get(), log.get(), log.get()}, folder, variables);
  const Clock::time_point deadline = Clock::now() + patience;
  Finished finished;
  while (!finished.status && Clock::now() < deadline) {
    finished.status = child.wait(20ms);
    stop.throw_if_requested();
  }
  finished.output.resize(
      std::min(max_output, static_cast<std::size_t>(lseek(log.get(), 0, SEEK_END))));
  const ssize_t size = pread(log.get(), finished.output.data(), finished.output.size(), 0);
  finished.output.resize(static_cast<std::size_t>(std::max<ssize_t>(size, 0)));
  return finished;
}

}  // namespace kinghunt
