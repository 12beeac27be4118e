#include "verifier/system/child.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstring>
#include <thread>

#include "reports/input_error.hpp"
#include "verifier/system/files.hpp"
#include "verifier/system/stop.hpp"

namespace kinghunt {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

// Returns only on failure. Runs between fork and exec, so it must not allocate.
void become(char* const* argv, Child::Streams streams, const char* folder, pid_t parent) {
  setpgid(0, 0);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != parent) return;
  std::signal(SIGPIPE, SIG_DFL);
  if (dup2(streams.in, 0) < 0 || dup2(streams.out, 1) < 0 || dup2(streams.err, 2) < 0) return;
  if (*folder == '\0' || chdir(folder) == 0) execvp(argv[0], argv);
}

}  // namespace

Child::Child(const Command& command, Streams streams, const std::filesystem::path& folder) {
  Command words = command;
  std::vector<char*> argv;
  for (std::string& word : words) argv.push_back(word.data());
  argv.push_back(nullptr);

  // A successful exec closes this pipe in silence; a failed one sends its errno.
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) throw std::system_error(errno, std::generic_category());
  const Descriptor listening(ends[0]);
  const pid_t parent = getpid();
  pid_ = fork();
  if (pid_ == 0) {
    become(argv.data(), streams, folder.c_str(), parent);
    _exit(write(ends[1], &errno, sizeof errno) < 0 ? 126 : 127);
  }
  int error = errno;
  close(ends[1]);
  if (pid_ > 0 && read(listening.get(), &error, sizeof error) == 0) return;
  if (pid_ > 0) waitpid(pid_, nullptr, 0);
  throw InputError(fmt::format("cannot run {}: {}", command.front(), std::strerror(error)));
}

Child::~Child() {
  kill(-pid_, SIGKILL);
  kill(pid_, SIGKILL);
  waitpid(pid_, nullptr, 0);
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

Finished run_command(const Command& command, const std::filesystem::path& folder,
                     std::chrono::seconds patience) {
  const Descriptor nothing(open("/dev/null", O_RDONLY | O_CLOEXEC));
  const Descriptor log(memfd_create("output", MFD_CLOEXEC));
  const Child child(command, {nothing.get(), log.get(), log.get()}, folder);
  const Clock::time_point deadline = Clock::now() + patience;
  Finished finished;
  while (!finished.status && Clock::now() < deadline) {
    finished.status = child.wait(20ms);
    throw_if_stopped();
  }
  finished.output.resize(1 << 16);
  const ssize_t size = pread(log.get(), finished.output.data(), finished.output.size(), 0);
  finished.output.resize(static_cast<std::size_t>(std::max<ssize_t>(size, 0)));
  return finished;
}

}  // namespace kinghunt
