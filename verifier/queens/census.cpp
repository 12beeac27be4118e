// Only the least solution of each symmetry class is counted, with the size of its class. Most of
// the others are never reached, because the first two queens already rule out squares for them.
#include "verifier/queens/census.hpp"

#include <fmt/format.h>
#include <tbb/parallel_for.h>
#include <tbb/parallel_sort.h>

#include <bit>

#include "reports/input_error.hpp"

namespace kinghunt::queens {
namespace {

// A set of columns, one bit each.
using Columns = std::uint32_t;

constexpr Columns only(unsigned column) { return 1U << column; }
constexpr Columns between(unsigned low, unsigned high) { return only(high + 1) - only(low); }

// The squares of one row that the queens above it attack.
struct Attacked {
  Columns straight = 0;
  Columns leftward = 0;
  Columns rightward = 0;

  [[nodiscard]] Columns all() const { return straight | leftward | rightward; }
  [[nodiscard]] Attacked below(Columns queen) const {
    return {straight | queen, (leftward | queen) >> 1, (rightward | queen) << 1};
  }
};

// The search under one choice of columns for the first two rows.
class Branch {
 public:
  Branch(unsigned size, unsigned first, unsigned second, Listing listing)
      : queens_{static_cast<std::uint8_t>(size)}, last_(size - 1), listing_(listing) {
    allowed_.fill(between(0, last_));
    allowed_[0] = only(first);
    allowed_[1] = only(second);

    // Some symmetry takes any edge to the first row, so no queen on an edge is nearer to a corner.
    const Columns sides = only(0) | only(last_);
    allowed_[last_] &= between(first, last_ - first);
    for (unsigned row = 0; row < first; ++row) allowed_[row] &= ~sides;
    for (unsigned row = last_ - first + 1; row <= last_; ++row) required_[row] = sides;

    // A queen in the corner stays there when rows and columns are exchanged; the next one decides.
    if (first == 0) {
      for (unsigned row = 1; row < second; ++row) allowed_[row] &= ~only(1);
    }
  }

  Census search() && {
    place(0, {}, allowed_[0]);
    return std::move(census_);
  }

 private:
  void place(unsigned row, Attacked attacked, Columns choices) {
    if ((required_[row] & ~attacked.straight) != 0) return;
    for (; choices != 0; choices &= choices - 1) {
      queens_.column[row] = static_cast<std::uint8_t>(std::countr_zero(choices));
      if (row == last_) return record();
      const Attacked next = attacked.below(choices & -choices);
      const Columns next_choices = allowed_[row + 1] & ~next.all();
      if (next_choices != 0) place(row + 1, next, next_choices);
    }
  }

  void record() {
    const int class_size = class_size_if_least(queens_);
    if (class_size == 0) return;
    ++census_.classes_by_size[class_size];
    if (!census_.first) census_.first = queens_;
    if (listing_ == Listing::NONE) return;
    for (const Placement& solution : images(queens_)) census_.listed.push_back(solution);
  }

  Placement queens_;
  unsigned last_;
  Listing listing_;
  std::array<Columns, MAX_SIZE> allowed_{};   // By row: where its queen may stand.
  std::array<Columns, MAX_SIZE> required_{};  // By row: what the rows above must have taken.
  Census census_;
};

void add(Census& total, const Census& later) {
  for (const auto& [size, classes] : later.classes_by_size) total.classes_by_size[size] += classes;
  if (!total.first) total.first = later.first;
  total.listed.append_range(later.listed);
}

void check_limits(int size, Listing listing) {
  const bool lists = listing == Listing::ALL;
  const int limit = lists ? MAX_LISTED_SIZE : MAX_SIZE;
  if (size < 1 || size > limit) {
    throw InputError(
        fmt::format("N must be from 1 to {}{}, not {}", limit, lists ? " with --list" : "", size));
  }
}

}  // namespace

std::uint64_t Census::solutions() const {
  std::uint64_t sum = 0;
  for (const auto& [size, count] : classes_by_size) sum += static_cast<unsigned>(size) * count;
  return sum;
}

std::uint64_t Census::classes() const {
  std::uint64_t sum = 0;
  for (const auto& [size, count] : classes_by_size) sum += count;
  return sum;
}

Census take_census(int size, Listing listing) {
  check_limits(size, listing);

  // The mirror image takes care of first queens in the right half.
  const auto n = static_cast<unsigned>(size);
  const unsigned branches = (n + 1) / 2 * n;
  std::vector<Census> parts(branches);
  tbb::parallel_for(
      0U, branches, [&](unsigned i) { parts[i] = Branch(n, i / n, i % n, listing).search(); },
      tbb::simple_partitioner());

  Census total;
  for (const Census& part : parts) add(total, part);
  tbb::parallel_sort(total.listed);
  return total;
}

}  // namespace kinghunt::queens
