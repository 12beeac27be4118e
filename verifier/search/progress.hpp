#pragma once

#include <chrono>
#include <functional>
#include <mutex>
#include <string>

namespace kinghunt {

// Says on standard error how far the search is: one line that keeps changing on a terminal, and a
// few plain lines in a log.
class Progress {
 public:
  // `work` gives the work up to a radius. Radii that pass quickly go unmentioned unless
  // `announces_each` is set.
  Progress(int last_radius, std::function<double(int)> work, bool announces_each);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  // An earlier run has done the work up to here.
  void resume(int radius, double share_of_shell) { done_before_ = done(radius, share_of_shell); }
  [[nodiscard]] double seconds_left(int radius, double share_of_shell) const;

  // Any thread may call this.
  void advance(int radius, double share_of_shell);
  void finish_shell(int radius, const char* how);

 private:
  [[nodiscard]] double elapsed() const;
  [[nodiscard]] double done(int radius, double share_of_shell) const;
  void erase_line();

  int last_radius_;
  std::function<double(int)> work_;
  bool announces_each_;
  bool on_terminal_;
  bool line_shown_ = false;
  std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
  double done_before_ = 0;
  bool has_estimated_ = false;
  double last_shown_ = 0;
  std::mutex mutex_;
};

}  // namespace kinghunt
