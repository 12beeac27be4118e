#include "verifier/players/process/activity.hpp"

#include <fmt/format.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <iterator>
#include <sstream>

#include "verifier/system/child.hpp"

namespace kinghunt {
namespace {

namespace fs = std::filesystem;

// A stat file. Its fields are numbered as in proc(5), and it is empty if the task has gone.
class Stat {
 public:
  explicit Stat(const fs::path& task) {
    std::ifstream file(task / "stat");
    std::string text;
    std::getline(file, text, '\0');
    std::istringstream after_name(text.substr(text.rfind(')') + 1));
    fields_.assign(std::istream_iterator<std::string>(after_name), {});
  }

  [[nodiscard]] char state() const { return fields_.empty() ? 'X' : fields_[0][0]; }
  [[nodiscard]] std::uint64_t ticks() const { return at(14) + at(15) + at(16) + at(17); }
  [[nodiscard]] std::uint64_t resident_pages() const { return at(24); }

 private:
  [[nodiscard]] std::uint64_t at(std::size_t number) const {
    return number - 3 < fields_.size() ? std::stoull(fields_[number - 3]) : 0;
  }

  std::vector<std::string> fields_;
};

void add_sleeper(Activity& activity, const fs::path& thread, const struct stat& input) {
  long call = -1;
  unsigned long first_argument = 0;
  if (!(std::ifstream(thread / "syscall") >> call >> std::hex >> first_argument)) call = -1;
  struct stat file{};
  if ((call == SYS_read || call == SYS_readv) &&
      stat((thread / "fd" / std::to_string(first_argument)).c_str(), &file) == 0 &&
      file.st_dev == input.st_dev) {  // Unnamed pipes share a device.
    activity.reads_input |= file.st_ino == input.st_ino;
  } else if (call != SYS_wait4 && call != SYS_waitid) {
    activity.may_wake = true;
  }
}

void add_process(Activity& activity, pid_t process, const struct stat& input) {
  const fs::path folder = fmt::format("/proc/{}", process);
  const Stat whole(folder);
  activity.processor_seconds +=
      static_cast<double>(whole.ticks()) / static_cast<double>(sysconf(_SC_CLK_TCK));
  activity.resident_bytes += whole.resident_pages() * static_cast<std::uint64_t>(getpagesize());

  std::error_code gone;
  for (fs::directory_iterator each(folder / "task", gone); each != fs::directory_iterator();
       each.increment(gone)) {
    const fs::path& thread = each->path();
    switch (Stat(thread).state()) {
      case 'R':
      case 'D':
      case 'X': activity.works = true; break;
      case 'Z': break;
      default: add_sleeper(activity, thread, input);
    }
    std::uint64_t time = 0;
    std::uint64_t slices = 0;
    std::ifstream(thread / "schedstat") >> time >> time >> slices;
    activity.switches += slices;
    for (const pid_t child : children_of(process, std::stoi(thread.filename()))) {
      add_process(activity, child, input);
    }
  }
}

}  // namespace

Activity observe(pid_t process, int input) {
  struct stat pipe{};
  fstat(input, &pipe);
  Activity activity;
  add_process(activity, process, pipe);
  return activity;
}

}  // namespace kinghunt
