// Threads share the memo of a program's states, and read it without locks.
#include <thread>

#include "tests/support/catch.hpp"
#include "verifier/players/program/memo.hpp"

namespace kinghunt {
namespace {

StateKey key_of(std::uint64_t n) { return {n * 0x9E37'79B9'7F4A'7C15 >> 20, n << 32}; }
Outcome outcome_of(std::uint64_t n) { return Outcome::mate_in(static_cast<int>(n % 250) + 1); }

}  // namespace

TEST_CASE("The memo keeps to its size and never gives another key's outcome", "[program]") {
  constexpr std::uint64_t KEYS = 100'000;
  const bool roomy = GENERATE(true, false);
  StateMemo memo(roomy ? std::uint64_t{1} << 40 : 300'000);
  std::atomic<int> wrong = 0;
  const auto work = [&] {
    for (std::uint64_t n = 1; n <= KEYS; ++n) {
      for (const Outcome seen : {memo.store(key_of(n), outcome_of(n)), memo.find(key_of(n))}) {
        if (seen.known() && seen != outcome_of(n)) ++wrong;
      }
    }
  };
  std::thread other(work);
  work();
  other.join();
  CHECK(wrong == 0);

  std::uint64_t kept = 0;
  for (std::uint64_t n = 1; n <= KEYS; ++n) kept += memo.find(key_of(n)).known() ? 1U : 0U;
  if (roomy) {
    CHECK(kept > KEYS * 9 / 10);
  } else {
    CHECK(kept < 300'000 / sizeof(StateKey));
  }
  memo.clear();
  CHECK_FALSE(memo.find(key_of(KEYS)).known());
}

}  // namespace kinghunt
