// kinghunt queens: two small board programs.
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <tbb/global_control.h>

#include <iostream>

#include "verifier/cli/commands.hpp"
#include "verifier/queens/attacks.hpp"
#include "verifier/queens/census.hpp"
#include "verifier/system/machine.hpp"

namespace kinghunt {
namespace {

// Such as " (11 of size 8, 1 of size 4)".
std::string class_sizes(const queens::Census& census) {
  std::vector<std::string> parts;
  parts.reserve(census.classes_by_size.size());
  for (const auto& [size, count] : census.classes_by_size) {
    parts.push_back(fmt::format("{} of size {}", count, size));
  }
  return parts.empty() ? "" : fmt::format(" ({})", fmt::join(parts, ", "));
}

struct QueensOptions {
  int size = 0;
  bool draw = false;
  bool list = false;
};

int queens_attacks(const std::vector<std::string>& square_words) {
  const std::string text = fmt::format("{}", fmt::join(square_words, " "));
  std::cout << queens::draw_attacks(queens::parse_square(text));
  return HOLDS;
}

int queens_count(const QueensOptions& options) {
  const tbb::global_control quota(tbb::global_control::max_allowed_parallelism,
                                  static_cast<std::size_t>(usable_cores()));
  const queens::Census census = queens::take_census(
      options.size, options.list ? queens::Listing::ALL : queens::Listing::NONE);

  std::cout << fmt::format("solutions: {}\nclasses: {}{}\n", census.solutions(), census.classes(),
                           class_sizes(census));
  if (options.draw && census.first) std::cout << '\n' << queens::draw(*census.first);
  if (!census.listed.empty()) std::cout << '\n';
  for (const queens::Placement& solution : census.listed) std::cout << queens::columns_of(solution);
  return HOLDS;
}

}  // namespace

void add_queens(Subcommand program) {
  Subcommand group =
      program.add_group("queens", "Two small board programs", "  kinghunt queens count 8");
  Subcommand attacks =
      group.add("attacks", "Print the squares that a queen attacks on the 8x8 board",
                "  kinghunt queens attacks d4");
  attacks.option("square", "", attacks.runs(queens_attacks), "Such as d4").required();

  Subcommand count = group.add("count", "Count the solutions of the N-queens puzzle",
                               "  kinghunt queens count 8 --draw");
  QueensOptions& options = count.runs(queens_count);
  count.option("N", "", options.size, "The size of the board")
      .required()
      .whole_number(1, queens::MAX_SIZE);
  count.flag("--draw", options.draw, "Draw one solution");
  count.flag("--list", options.list, "List every solution");
}

}  // namespace kinghunt
