#include <tbb/global_control.h>

#include <algorithm>
#include <numeric>

#include "reports/input_error.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/sandbox.hpp"
#include "verifier/queens/attacks.hpp"
#include "verifier/queens/census.hpp"

namespace kinghunt::queens {
namespace {

bool shares_a_diagonal(const Placement& queens) {
  for (std::uint8_t row = 0; row < queens.size; ++row) {
    for (std::uint8_t above = 0; above < row; ++above) {
      if (magnitude(queens.column[row] - queens.column[above]) == row - above) return true;
    }
  }
  return false;
}

// No backtracking, no bit masks and no symmetry.
std::vector<Placement> try_every_permutation(int size) {
  Placement queens{static_cast<std::uint8_t>(size)};
  const auto end = queens.column.begin() + size;
  std::iota(queens.column.begin(), end, std::uint8_t{0});
  std::vector<Placement> solutions;
  do {
    if (!shares_a_diagonal(queens)) solutions.push_back(queens);
  } while (std::next_permutation(queens.column.begin(), end));
  return solutions;
}

TEST_CASE("queens: solutions and classes match the published counts") {
  const std::vector<std::uint64_t> solutions{1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200};
  const std::vector<std::uint64_t> classes{1, 0, 0, 1, 2, 1, 6, 12, 46, 92, 341, 1787};
  for (std::size_t size = 1; size <= solutions.size(); ++size) {
    CAPTURE(size);
    const Census census = take_census(static_cast<int>(size));
    CHECK(census.solutions() == solutions[size - 1]);
    CHECK(census.classes() == classes[size - 1]);
    CHECK(census.listed.empty());
  }
}

TEST_CASE("queens: symmetric solutions make smaller classes") {
  using Sizes = decltype(Census::classes_by_size);
  CHECK(take_census(1).classes_by_size == Sizes{{1, 1}});
  CHECK(take_census(5).classes_by_size == Sizes{{8, 1}, {2, 1}});
  CHECK(take_census(8).classes_by_size == Sizes{{8, 11}, {4, 1}});
}

TEST_CASE("queens: the list holds every solution once and in order") {
  const int size = GENERATE(1, 2, 3, 4, 5, 6, 7, 8);
  CAPTURE(size);
  const std::vector<Placement> expected = try_every_permutation(size);
  const Census census = take_census(size, Listing::ALL);
  CHECK(census.listed == expected);
  CHECK(census.first == (expected.empty() ? std::nullopt : std::optional(expected.front())));
}

TEST_CASE("queens: one thread finds the same as many") {
  const Census many = take_census(10, Listing::ALL);
  const tbb::global_control serial(tbb::global_control::max_allowed_parallelism, 1);
  const Census one = take_census(10, Listing::ALL);
  CHECK(one.classes_by_size == many.classes_by_size);
  CHECK(one.first == many.first);
  CHECK(one.listed == many.listed);
}

TEST_CASE("queens: a size past the limits is refused") {
  CHECK_THROWS_AS(take_census(0), InputError);
  CHECK_THROWS_AS(take_census(-8), InputError);
  CHECK_THROWS_WITH(take_census(MAX_SIZE + 1), Containing("from 1 to 18"));
  CHECK_THROWS_WITH(take_census(MAX_LISTED_SIZE + 1, Listing::ALL), Containing("15 with --list"));
}

TEST_CASE("queens: a square may be written in several ways") {
  for (const char* text : {"b7", "B7", "b 7", " b  7\n"}) CHECK(parse_square(text) == Square{7, 2});
  CHECK(parse_square("a1") == Square{1, 1});
  CHECK(parse_square("h8") == Square{8, 8});
}

TEST_CASE("queens: a bad square is refused with its cause") {
  for (const char* text : {"i1", "a0", "a9", "a10", "d99999999999999999999"}) {
    CHECK_THROWS_WITH(parse_square(text), Containing("off the board"));
  }
  for (const char* text : {"", " ", "d", "4", "4d", "dd4", "d-1", "d4 e5", "d 4 4", "\xd0\xb4 4"}) {
    CHECK_THROWS_WITH(parse_square(text), Containing("not a square"));
  }
}

TEST_CASE("queens attacks: the letter picks the row") {
  const test::Ran ran = test::Sandbox().kinghunt({"queens", "attacks", "B", "5"});
  CHECK(ran.exit_code == 0);
  CHECK(ran.out ==
        "0 0 0 1 1 1 0 0\n"
        "1 1 1 1 2 1 1 1\n"
        "0 0 0 1 1 1 0 0\n"
        "0 0 1 0 1 0 1 0\n"
        "0 1 0 0 1 0 0 1\n"
        "1 0 0 0 1 0 0 0\n"
        "0 0 0 0 1 0 0 0\n"
        "0 0 0 0 1 0 0 0\n");
}

TEST_CASE("queens count: prints the counts and then the drawing and the list") {
  const test::Sandbox box;
  CHECK(box.kinghunt({"queens", "count", "4", "--draw", "--list"}).out ==
        "solutions: 2\nclasses: 1 (1 of size 2)\n"
        "\n. Q . .\n. . . Q\nQ . . .\n. . Q .\n"
        "\n2 4 1 3\n3 1 4 2\n");
  CHECK(box.kinghunt({"queens", "count", "3", "--draw", "--list"}).out ==
        "solutions: 0\nclasses: 0\n");
}

TEST_CASE("queens: bad input exits with 2 and prints no result") {
  const test::Sandbox box;
  for (const test::Ran& ran :
       {box.kinghunt({"queens", "attacks", "j9"}), box.kinghunt({"queens", "count", "100"})}) {
    CHECK(ran.exit_code == 2);
    CHECK(ran.out.empty());
    CHECK_FALSE(ran.err.empty());
  }
}

}  // namespace
}  // namespace kinghunt::queens
