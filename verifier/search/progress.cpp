#include "verifier/search/progress.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cmath>
#include <iostream>

namespace kinghunt {
namespace {

constexpr double TERMINAL_PERIOD = 0.1;
constexpr double LOG_PERIOD = 60;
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

void Progress::advance(int radius, double share_of_shell) {
  const std::unique_lock lock(mutex_, std::try_to_lock);
  if (!lock || elapsed() - last_shown_ < (on_terminal_ ? TERMINAL_PERIOD : LOG_PERIOD)) return;
  last_shown_ = elapsed();
  const double done =
      std::lerp(work_(radius - 1), work_(radius), share_of_shell) / work_(last_radius_);
  erase_line();
  std::cerr << fmt::format("radius {} of {}, {:.0f}% of the work done, about {} left{}", radius,
                           last_radius_, 100 * done, roughly(elapsed() * (1 - done) / done),
                           on_terminal_ ? "" : "\n");
  line_shown_ = on_terminal_;
}

void Progress::finish_shell(int radius, const char* how) {
  if (radius == last_radius_ || (!announces_each_ && (on_terminal_ || elapsed() < QUICK))) return;
  erase_line();
  std::cerr << fmt::format("radius {} {} after {:.1f} s; radius {} will take about {} more\n",
                           radius, how, elapsed(), radius + 1,
                           roughly(elapsed() * (work_(radius + 1) / work_(radius) - 1)));
  last_shown_ = elapsed();
}

}  // namespace kinghunt
