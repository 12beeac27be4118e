// The parts of a program's proof that can be checked alone.
#include <fmt/format.h>

#include <set>
#include <thread>

#include "reports/notation.hpp"
#include "tests/support/catch.hpp"
#include "verifier/players/program/memo.hpp"
#include "verifier/players/program/memory.hpp"
#include "verifier/players/program/scrub.hpp"
#include "verifier/players/program/starts.hpp"
#include "verifier/referee/random_starts.hpp"

namespace kinghunt {
namespace {

StateKey key_of(std::uint64_t n) { return {n * 0x9E37'79B9'7F4A'7C15 >> 20, n}; }
Outcome outcome_of(std::uint64_t n) { return Outcome::mate_in(static_cast<int>(n % 250) + 1); }

// What is inserted just before the wait, in a function that has saved rbx and spilled one slot.
std::string erased_before_wait(const std::string& after, const std::string& elsewhere = "") {
  const std::string text = fmt::format(
      "f:\n.cfi_startproc\npushq %rbp\nmovq %rsp, %rbp\npushq %rbx\n.cfi_offset 3, -24\n"
      ".L1:\nmovl %eax, -20(%rbp) # x, %sfp\nnop\ncall getchar@PLT\n{}\n"
      "popq %rbx\npopq %rbp\nret\n{}\n.cfi_endproc\n",
      after, elsewhere);
  const std::string scrubbed = scrub(parse_assembly(text));
  const std::size_t first = scrubbed.find("nop\n") + 4;
  return scrubbed.substr(first, scrubbed.find("call getchar") - first);
}

}  // namespace

TEST_CASE("Only dead registers and spill slots are erased", "[program]") {
  const std::string rbx = "\txorl\t%ebx, %ebx\n";
  const std::string slot = "\tmovl\t$0, -20(%rbp)\n";
  CHECK(erased_before_wait("") == rbx + slot);
  CHECK(erased_before_wait("movl %eax, %ebx\naddl %ebx, %eax") == rbx + slot);
  CHECK(erased_before_wait("addl -20(%rbp), %eax") == rbx);
  CHECK(erased_before_wait("movq -24(%rbp), %rax") == rbx);
  CHECK(erased_before_wait("movb %al, %bl") == slot);
  CHECK(erased_before_wait("movl (%rbx), %ebx") == slot);
  CHECK(erased_before_wait("je .L2", ".L2:\npushq %rbx\nret") == slot);
  CHECK(erased_before_wait("je .L9").empty());
  CHECK(erased_before_wait("jmp *%rax", ".L2:\ncmpl $1, -20(%rbp)\nret\n.long .L2-.L7").empty());
  CHECK(erased_before_wait("", ".L2:\nmovl -20(%rbp), %ebx\nret\n.uleb128 .L2-.LFB0") == rbx);
}

TEST_CASE("The memo keeps to its size and never gives another key's outcome", "[program]") {
  constexpr std::uint64_t KEYS = 100'000;
  const bool roomy = GENERATE(true, false);
  StateMemo memo(roomy ? 64 << 20 : 300'000, std::uint64_t{1} << 40);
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

TEST_CASE("A saved difference does not depend on which pages are hot", "[program]") {
  const Window window;
  Memory memory(window, {0, 1 << 20});
  const Offset stack_pointer = Window::STACK.end - 64;
  *window.at(70'000) = 5;
  memory.freeze(stack_pointer);

  REQUIRE(memory.warm(70'000, 3));
  *window.at(70'000) = 6;
  *window.at(stack_pointer - 1) = 7;
  const std::span<const Patch> found = memory.save(stack_pointer);
  const std::vector<Patch> saved(found.begin(), found.end());
  REQUIRE(saved.size() == 1);
  CHECK(*window.at(stack_pointer - 1) == 0);

  for (int i = 0; i < 100; ++i) {
    memory.restore({});
    REQUIRE(memory.save(stack_pointer).empty());
  }
  CHECK(*window.at(70'000) == 5);
  memory.restore(saved);
  CHECK(*window.at(70'000) == 6);
  CHECK(memory.save(stack_pointer).size() == 1);
}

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
