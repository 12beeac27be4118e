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

namespace kinghunt {
namespace {

namespace context = boost::context::detail;

constexpr int START_UP_SECONDS = 10;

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
  *static_cast<std::uint64_t*>(saved_context) &= 0x0000'FFFF'FFFF'FFC0;
}

// The text of each coordinate with a blank after it, to be copied four bytes at a time.
struct Numeral {
  std::array<char, 4> text;
  unsigned size;
};
const auto NUMERALS = [] {
  std::array<Numeral, 2 * MAX_RADIUS + 1> numerals{};
  int number = -MAX_RADIUS;
  for (auto& [text, size] : numerals) {
    size = static_cast<unsigned>(fmt::format_to(text.data(), "{} ", number++) - text.data());
  }
  return numerals;
}();

void write_line(Mailbox& mailbox, std::span<const int> line) {
  std::memset(mailbox.input, 0, sizeof mailbox.input);
  std::memset(mailbox.numbers, 0, sizeof mailbox.numbers);
  std::size_t size = 0;
  for (const int number : line) {
    const Numeral& numeral = NUMERALS.at(static_cast<unsigned>(number + MAX_RADIUS));
    std::memcpy(mailbox.input + size, numeral.text.data(), numeral.text.size());
    const std::size_t asked_at = size == 0 ? 0 : size - 1;
    size += numeral.size;
    mailbox.numbers[asked_at] = {static_cast<signed char>(number),
                                 static_cast<unsigned char>(size - 1)};
  }
  mailbox.input[size - 1] = '\n';
  mailbox.reader = nullptr;
  mailbox.input_read = 0;
  mailbox.input_size = size;
  mailbox.output_size = 0;
}

}  // namespace

Instance::Instance(std::string_view object)
    : program_(load_program(object, window_)),
      memory_(window_, program_.globals),
      mailbox_(open_mailbox(window_)) {
  void* stopped = context::make_fcontext(
      window_.at(Window::STACK.end), Window::STACK.end - Window::STACK.begin,
      reinterpret_cast<void (*)(context::transfer_t)>(window_.at(program_.entry)));
  const std::optional<Failure> failure = ending(resume(stopped, START_UP_SECONDS));
  if (failure == Failure::HANG) throw Uncaptured("computes for too long before its first read");
  if (failure) throw Uncaptured("ends before its first read");
  if (mailbox_.output_size != 0) throw Uncaptured("prints before its first read");
  memory_.freeze(static_cast<Offset>(window_.offset_of(stopped)));
  save(stopped, first_read_);

  // States resemble one another more than they resemble the first read, so one serves as the base.
  constexpr std::array SOME_START = {-1, -1, 0, 0, 1, 0, 0, 1};
  Snapshot typical;
  run(first_read_, SOME_START, typical);
  // Keys compare only if every instance has the same base, so the clock must have no say in it.
  if (typical.ending == Failure::HANG) throw Uncaptured("takes too long over its first move");
  memory_.restore(first_read_.changes);
  memory_.change_base(typical.changes);
  error_number_ = first_read_.error_number;
  save(stopped, first_read_);
}

[[gnu::always_inline]] inline std::optional<Death> Instance::resume(void*& stopped, int seconds) {
  return guarded(
      [&] {
        errno = error_number_;
        stopped = context::jump_fcontext(stopped, &mailbox_).fctx;
        error_number_ = errno;
      },
      seconds);
}

std::optional<Failure> Instance::ending(const std::optional<Death>& death) const {
  if (death) {
    const std::uint64_t trap =
        (window_.offset_of(death->address) - Window::TRAPS.begin) / TRAP_BYTES;
    if (death->signal == SIGSEGV && trap < program_.forbidden_imports.size()) {
      throw Uncaptured(describe_import(program_.forbidden_imports[trap]));
    }
    return death->kind;
  }
  switch (mailbox_.event) {
    case Mailbox::WAITS: return std::nullopt;
    case Mailbox::EXITED: return mailbox_.exit_code == 0 ? Failure::PROTOCOL : Failure::CRASH;
    case Mailbox::ABORTED: return Failure::CRASH;
    default: throw Uncaptured(mailbox_.escape);
  }
}

void Instance::save(void* stopped, Snapshot& to) {
  forget_float_flags(stopped);
  to.stack_pointer = static_cast<Offset>(window_.offset_of(stopped));
  to.error_number = error_number_;
  const std::span<const Patch> changes = memory_.save(to.stack_pointer);
  to.changes.assign(changes.begin(), changes.end());
}

std::string_view Instance::run(const Snapshot& from, std::span<const int> line, Snapshot& to) {
  // A write to a cold page is a fault, after which the move is played again. Warming more and more
  // pages keeps the attempts few for a move that fills a large array.
  constexpr Offset CAUTIOUS_ATTEMPTS = 8;
  for (Offset attempt = 0;; ++attempt) {
    memory_.restore(from.changes);
    error_number_ = from.error_number;
    write_line(mailbox_, line);
    void* stopped = window_.at(from.stack_pointer);
    const std::optional<Death> death = resume(stopped);
    if (!death && mailbox_.event == Mailbox::WAITS) [[likely]] {
      to.ending.reset();
      save(stopped, to);
      break;
    }
    memory_.discard();
    const Offset reach = attempt < CAUTIOUS_ATTEMPTS ? 0 : attempt * attempt / CAUTIOUS_ATTEMPTS;
    if (death && death->signal == SIGSEGV &&
        memory_.warm(window_.offset_of(death->address), reach)) {
      continue;
    }
    to = {.ending = ending(death)};
    break;
  }
  return {mailbox_.output, mailbox_.output_size};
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
