#include "verifier/players/program/instance.hpp"

#include <fmt/format.h>
#include <xxhash.h>

#include <algorithm>
#include <boost/context/detail/fcontext.hpp>
#include <cerrno>

#include <cstring>

#include "reports/result.hpp"
#include "verifier/players/program/imports.hpp"
#include "verifier/players/program/uncaptured.hpp"
#include "verifier/system/machine.hpp"
#include "verifier/system/stop.hpp"

namespace kinghunt {
namespace {

namespace context = boost::context::detail;

constexpr int START_UP_SECONDS = 10;
constexpr std::size_t LARGE_SNAPSHOT = 64;

Mailbox& open_mailbox(const Window& window) {
  window.protect(Window::MAILBOX, PROT_READ | PROT_WRITE);
  return *new (window.at(Window::MAILBOX.begin))
      Mailbox{.jump = reinterpret_cast<decltype(Mailbox::jump)>(
                  reinterpret_cast<void (*)()>(context::jump_fcontext)),
              .heap_begin = window.at(Window::HEAP.begin),
              .heap_end = window.at(Window::HEAP.end)};
}

// A context begins with MXCSR, the x87 control word and two unused bytes. No permitted code reads
// MXCSR's record of inexact results and the like.
void forget_float_flags(void* saved_context) {
  // Byte by byte, since one wide load would wait for the narrow stores that saved them.
  auto* const bytes = static_cast<unsigned char*>(saved_context);
  bytes[0] &= 0xC0;
  bytes[6] = bytes[7] = 0;
}

// Past move 1 the line is only Black's step.
void write_line(Mailbox::Line& line, const ProgramTurn& turn, bool is_first) {
  static_assert(MAX_RADIUS < 100, "The runtime spells two digits at most.");
  const auto bytes = [](Square square, int place) {
    return static_cast<std::uint64_t>((square.x & 0xFF) | (square.y & 0xFF) << 8) << 16 * place;
  };
  std::uint64_t numbers = bytes(turn.input, 0);
  if (is_first) {
    const Board board = place(turn.position, turn.input);
    numbers |= bytes(board.rook1, 1) | bytes(board.rook2, 2) | bytes(board.king, 3);
  }
  std::memcpy(line.numbers, &numbers, sizeof numbers);
  line.count = is_first ? 8 : 2;
}

}  // namespace

[[gnu::always_inline]] inline void* Instance::resume(void* stopped, int seconds) {
  renew_guard(seconds);
  stopped = context::jump_fcontext(stopped, &mailbox_).fctx;
  suspend_guard();
  return stopped;
}

[[gnu::always_inline]] inline void Instance::save(void* stopped, Snapshot& to) {
  forget_float_flags(stopped);
  to.error_number = errno;
  to.stack_pointer = static_cast<Offset>(window_.offset_of(stopped));
  to.ending.reset();
  const std::span<const Patch> changes = memory_.save(to.stack_pointer);
  const bool grows = changes.size() > std::max(to.changes.capacity(), LARGE_SNAPSHOT);
  to.changes.assign(changes.begin(), changes.end());
  if (grows) check_memory();
}

void Instance::check_memory() const {
  if (peak_memory() > memory_limit_) {
    stop_.request("the copies of the program's memory do not fit in the memory limit");
  }
}

Instance::Instance(ProgramImage image, std::uint64_t memory_limit, StopSource stop)
    : memory_limit_(memory_limit),
      stop_(std::move(stop)),
      program_(load_program(image, window_)),
      memory_(window_, program_.globals),
      mailbox_(open_mailbox(window_)) {
  void* stopped = context::make_fcontext(
      window_.at(Window::STACK.end), Window::STACK.end - Window::STACK.begin,
      reinterpret_cast<void (*)(context::transfer_t)>(window_.at(program_.entry)));
  const std::optional<Death> death = guarded([&] {
    errno = 0;
    stopped = resume(stopped, START_UP_SECONDS);
  });
  const int error_number = errno;
  if (death || mailbox_.event != Mailbox::WAITS) {
    throw Uncaptured(ending(death) == Failure::HANG ? "computes for too long before its first read"
                                                    : "ends before its first read");
  }
  if (mailbox_.output_size != 0) throw Uncaptured("prints before its first read");
  const auto save_first_read = [&] {
    errno = error_number;
    save(stopped, first_read_);
  };
  memory_.freeze(static_cast<Offset>(window_.offset_of(stopped)));
  save_first_read();

  // States resemble one another more than they resemble the first read, so one serves as the base.
  ProgramTurn typical{.position = {{1, 1}, {2, 1}, {1, 2}}, .input = {-1, -1}};
  play({&typical, 1});
  // Keys compare only if every instance has the same base, so the clock must have no say in it.
  if (typical.snapshot.ending == Failure::HANG)
    throw Uncaptured("takes too long over its first move");
  memory_.restore(first_read_.changes);
  memory_.change_base(typical.snapshot.changes);
  save_first_read();
  check_memory();
}

Failure Instance::ending(const std::optional<Death>& death) const {
  if (death) {
    const std::uint64_t trap =
        (window_.offset_of(death->address) - Window::TRAPS.begin) / TRAP_BYTES;
    if (death->signal == SIGSEGV && trap < program_.forbidden_imports.size()) {
      refuse_import(program_.forbidden_imports[trap]);
    }
    return death->hung ? Failure::HANG : Failure::CRASH;
  }
  if (mailbox_.event == Mailbox::ESCAPED) throw Uncaptured(mailbox_.escape);
  const bool is_clean = mailbox_.event == Mailbox::EXITED && mailbox_.exit_code == 0;
  return is_clean ? Failure::PROTOCOL : Failure::CRASH;
}

[[gnu::always_inline]] inline void Instance::listen(ProgramTurn& turn) {
  const Speech& speech =
      listener_.hear({mailbox_.output, mailbox_.output_size}, turn.snapshot.ending);
  turn.decision = speech.decision;
  turn.ran_ahead = speech.ran_ahead;
}

void Instance::end(ProgramTurn& turn, const std::optional<Death>& death) {
  turn.snapshot = {.ending = ending(death)};
  listen(turn);
}

[[gnu::always_inline]] inline void Instance::answer(const Snapshot& from, bool is_first,
                                                    ProgramTurn& turn) {
  memory_.restore(from.changes);
  write_line(mailbox_.input, turn, is_first);
  mailbox_.output_size = 0;
  errno = from.error_number;
  void* const stopped = resume(window_.at(from.stack_pointer), HANG_SECONDS);
  if (mailbox_.event == Mailbox::WAITS) [[likely]] {
    save(stopped, turn.snapshot);
    listen(turn);
  } else {
    memory_.discard();
    end(turn, std::nullopt);
  }
}

std::size_t Instance::play(std::span<ProgramTurn> turns) {
  if (turns.empty()) return 0;
  const ProgramTurn* const previous = turns[0].previous;
  if (previous != nullptr && previous->ran_ahead)
    throw Uncaptured("prints more than one move at a time");
  const Snapshot& from = previous != nullptr ? previous->snapshot : first_read_;
  if (from.ending) {
    turns[0].decision = no_decision(*from.ending);
    return 1;
  }

  // A write to a cold page is a fault, after which the move is played again. Warming more and more
  // pages keeps the attempts few for a move that fills a large array.
  constexpr Offset CAUTIOUS_ATTEMPTS = 8;
  volatile std::size_t answered = 0;  // It outlives a fault.
  for (Offset attempt = 0;; ++attempt) {
    // After a switch of stacks the processor mispredicts each return, so one frame plays them all.
    const std::optional<Death> death = guarded([&] {
      suspend_guard();
      for (ProgramTurn& turn : turns) {
        answer(from, previous == nullptr, turn);
        answered = answered + 1;
        if (stop_.token().requested()) return;
      }
    });
    if (!death) return answered;
    memory_.discard();
    const Offset reach = attempt < CAUTIOUS_ATTEMPTS ? 0 : attempt * attempt / CAUTIOUS_ATTEMPTS;
    if (death->signal != SIGSEGV || !memory_.warm(window_.offset_of(death->address), reach)) {
      end(turns[answered], death);
      return answered + 1;
    }
    if (answered != 0) return answered;
  }
}

StateKey Instance::key(const Snapshot& snapshot, const Position& position) {
  const auto pair = [](auto low, auto high) {
    return static_cast<std::uint32_t>(low) | std::uint64_t{static_cast<std::uint32_t>(high)} << 32;
  };
  constexpr std::size_t FIXED_WORDS = 4;
  const std::size_t size = FIXED_WORDS + 3 * snapshot.changes.size();
  if (hashed_.size() < size) hashed_.resize(size);

  std::uint64_t* out = hashed_.data();
  *out++ = pair(position.rook1.x, position.rook1.y);
  *out++ = pair(position.rook2.x, position.rook2.y);
  *out++ = pair(position.king.x, position.king.y);
  // No stack pointer is as small as a kind of failure.
  *out++ = snapshot.ending ? pair(*snapshot.ending, 0)
                           : pair(snapshot.stack_pointer, snapshot.error_number);
  for (const auto& [words, offset] : snapshot.changes) {
    *out++ = window_.portable(words[0]);
    *out++ = window_.portable(words[1]);
    *out++ = offset;
  }
  const XXH128_hash_t hash = XXH3_128bits(hashed_.data(), size * sizeof *out);
  return {hash.low64, hash.high64};
}

}  // namespace kinghunt
