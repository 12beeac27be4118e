#include "verifier/search/progress.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cmath>
#include <iostream>

namespace kinghunt {
namespace {

constexpr double TERMINAL_PERIOD = 0.1;
constexpr double LOG_PERIOD = 60;
constexpr double FIRST_ESTIMATE = 3;
constexpr double QUICK = 2;

std::string roughly(double seconds) {
  if (seconds < 100) return fmt::format("{:.0f} s", std::ceil(seconds));
  if (seconds < 6000) return fmt::format("{:.0f} min", seconds / 60);
  return fmt::format("{:.1f} h", seconds / 3600);
}

}  // namespace

Progress::Progress(int last_radius, std::function<double(int)> work, bool announces_each)
    : last_radius_(last_radius),
      work_(std::move(work)),
      announces_each_(announces_each),
      on_terminal_(isatty(STDERR_FILENO) != 0) {}

Progress::~Progress() { erase_line(); }

double Progress::elapsed() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - began_).count();
}

void Progress::erase_line() {
  if (line_shown_) std::cerr << "\r\x1b[K";
  line_shown_ = false;
}

double Progress::done(int radius, double share_of_shell) const {
  return std::lerp(work_(radius - 1), work_(radius), share_of_shell) / work_(last_radius_);
}

double Progress::seconds_left(int radius, double share_of_shell) const {
  const double now = done(radius, share_of_shell);
  return now <= done_before_ ? 0 : elapsed() * (1 - now) / (now - done_before_);
}

void Progress::advance(int radius, double share_of_shell) {
  const std::unique_lock lock(mutex_, std::try_to_lock);
  if (!lock || last_radius_ == 1) return;  // So small a search is quick, or is only a check.
  const bool is_due = on_terminal_     ? elapsed() - last_shown_ >= TERMINAL_PERIOD
                      : has_estimated_ ? elapsed() - last_shown_ >= LOG_PERIOD
                                       : elapsed() >= FIRST_ESTIMATE;
  if (!is_due) return;
  has_estimated_ = true;
  last_shown_ = elapsed();
  erase_line();
  std::cerr << fmt::format("radius {} of {}, {:.0f}% of the work done, about {} left{}", radius,
                           last_radius_, 100 * done(radius, share_of_shell),
                           roughly(seconds_left(radius, share_of_shell)), on_terminal_ ? "" : "\n");
  line_shown_ = on_terminal_;
}

void Progress::finish_shell(int radius, const char* how) {
  if (radius == last_radius_ || (!announces_each_ && (on_terminal_ || elapsed() < QUICK))) return;
  erase_line();
  // Where the last radius is within reach, the whole job is what the user waits for.
  const int next = announces_each_ ? radius + 1 : last_radius_;
  const double share = (done(next, 1) - done(radius, 1)) / (1 - done(radius, 1));
  std::cerr << fmt::format("radius {} {} after {:.1f} s; radius {} will take about {} more\n",
                           radius, how, elapsed(), next, roughly(share * seconds_left(radius, 1)));
  last_shown_ = elapsed();
}

}  // namespace kinghunt
