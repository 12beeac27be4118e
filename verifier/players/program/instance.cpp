#include "verifier/players/program/instance.hpp"

#include <xxhash.h>

#include <algorithm>
#include <boost/context/detail/fcontext.hpp>
#include <cerrno>
#include <charconv>
#include <cstring>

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

void write_line(Mailbox& mailbox, std::span<const Square> line) {
  char* out = mailbox.input;
  for (const Square square : line) {
    for (const int number : {square.x, square.y}) {
      out = std::to_chars(out, std::end(mailbox.input) - 1, number).ptr;
      *out++ = ' ';
    }
  }
  out[-1] = '\n';
  mailbox.input_read = 0;
  mailbox.input_size = static_cast<std::size_t>(out - mailbox.input);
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
  take_base(static_cast<Offset>(window_.offset_of(stopped)));
  save(stopped, first_read_);
}

// Later reads have other frames than the first, which are mostly zero and so differ less from zero.
void Instance::take_base(Offset stack_pointer) {
  constexpr Offset INNERMOST_BYTES = 1024;
  const Range frames{stack_pointer, std::min(stack_pointer + INNERMOST_BYTES, Window::STACK.end)};
  const std::vector<char> kept(window_.at(frames.begin), window_.at(frames.end));
  const Offset page = page_floor(frames.begin);
  std::fill(window_.at(page), window_.at(frames.end), 0);
  madvise(window_.at(Window::STACK.begin), page - Window::STACK.begin, MADV_DONTNEED);
  memory_.freeze();
  memory_.warm(frames.begin);
  memory_.warm(frames.end - 1);
  std::ranges::copy(kept, window_.at(frames.begin));
}

std::optional<Death> Instance::resume(void*& stopped, int seconds) {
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
  const std::span<const Change> changes = memory_.save(to.stack_pointer);
  to.changes.assign(changes.begin(), changes.end());
}

std::string_view Instance::run(const Snapshot& from, std::span<const Square> line, Snapshot& to) {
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
  struct Header {
    Position position;
    Offset stack_pointer;
    int error_number;
    int ending;
    int unused;
  };
  constexpr std::size_t HEADER_CHANGES = 2;
  static_assert(sizeof(Header) == HEADER_CHANGES * sizeof(Change));
  const Header header{position, snapshot.stack_pointer, snapshot.error_number,
                      snapshot.ending ? static_cast<int>(*snapshot.ending) : -1, 0};

  const std::size_t size = HEADER_CHANGES + snapshot.changes.size();
  if (portable_.size() < size) portable_.resize(size);
  std::memcpy(portable_.data(), &header, sizeof header);
  Change* out = portable_.data() + HEADER_CHANGES;
  for (const Change& change : snapshot.changes) {
    *out++ = {window_.portable(change.low), window_.portable(change.high), change.offset};
  }
  const XXH128_hash_t hash = XXH3_128bits(portable_.data(), size * sizeof(Change));
  return {hash.low64, hash.high64};
}

}  // namespace kinghunt
