// The starts of a program's proof.
#include <set>

#include "reports/notation.hpp"
#include "tests/support/catch.hpp"
#include "verifier/players/program/starts.hpp"
#include "verifier/referee/random_starts.hpp"

namespace kinghunt {

TEST_CASE("A program's shells hold every start once", "[program]") {
  const Settings settings{.radius = 2};
  std::set<std::string> starts;
  for (int radius = 1; radius <= settings.radius; ++radius) {
    int wrong = 0;
    const auto visit = [&](const Position& position, Square black, std::uint64_t weight) {
      const Board start = place(position, black);
      const bool is_new = starts.insert(to_text(start)).second;
      if (!is_new || weight != 1 || radius_of(start) != radius || !is_legal_start(position))
        ++wrong;
    };
    for (int chunk = 0; chunk < AbsoluteStarts::chunks(radius); ++chunk) {
      AbsoluteStarts(settings).for_each(radius, chunk, visit);
    }
    CHECK(wrong == 0);
    CHECK(starts.size() == (radius == 1 ? 264 : 101'960));
  }
}

}  // namespace kinghunt
