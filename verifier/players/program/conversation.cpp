#include "verifier/players/program/conversation.hpp"

#include <fmt/format.h>
#include <xxhash.h>

#include <cstring>

#include "reports/result.hpp"
#include "strategy/rules.hpp"
#include "verifier/players/program/x86/refusal.hpp"
#include "verifier/system/guard.hpp"

namespace kinghunt {
namespace {

using x86::Halt;
using Heard = MoveReader::Heard;

// Translated code is a few times slower than the real process.
constexpr int START_UP_SECONDS = 20;
// Blanks after a move count against the next one. With so few they cannot decide anything.
constexpr std::size_t MAX_OUTPUT_PER_MOVE = MoveReader::MAX_BLANKS / 2;

// With Black on (0, 0), the other pieces are up to twice the radius away.
constexpr int MAX_COORDINATE = 2 * MAX_RADIUS;

// A number and a blank. A table has no branches to mispredict.
struct Spelling {
  std::array<char, 4> text;
  std::ptrdiff_t size;
};
const auto SPELLINGS = [] {
  std::array<Spelling, 2 * MAX_COORDINATE + 1> all{};
  int number = -MAX_COORDINATE;
  for (Spelling& spelling : all) {
    const std::string text = std::to_string(number++) + ' ';
    text.copy(spelling.text.data(), spelling.text.size());
    spelling.size = std::ssize(text);
  }
  return all;
}();

Failure failure_after(Halt halt) {
  return halt == Halt::CRASHES ? Failure::CRASH
         : halt == Halt::HANGS ? Failure::HANG
                               : Failure::PROTOCOL;
}

}  // namespace

Halt Conversation::run() {
  Halt halt = machine_.run();
  while (halt == Halt::USES_MARKS && on_marks && on_marks()) halt = machine_.run();
  return halt;
}

std::optional<Failure> Conversation::start_up(const StopToken& stop) {
  machine_.start_clock(START_UP_SECONDS, &stop);
  Exchange exchange;
  run_to_read({}, exchange);
  return exchange.next_failure;
}

Exchange Conversation::tell_start(const Board& start) {
  const auto [black, rook1, rook2, king] = start;
  return exchange({black.x, black.y, rook1.x, rook1.y, rook2.x, rook2.y, king.x, king.y},
                  relative(start));
}

Exchange Conversation::tell_reply(Square step, const Position& position) {
  return exchange({step.x, step.y}, position);
}

void Conversation::tell_end() {
  machine_.kernel.input = "0 0\n";
  machine_.start_clock(HANG_SECONDS);
  while (run() == Halt::WRITES) machine_.kernel.output.clear();
}

// For the first piece of a move's output. A program has few different ones, so each is parsed once.
Heard Conversation::hear(MoveReader& reader, std::string_view& unread, Move& move) {
  constexpr std::size_t LONGEST_KNOWN = 15;
  const std::string_view text = unread;
  KnownOutput& known = known_outputs_[XXH3_64bits(text.data(), text.size()) % KNOWN_OUTPUTS];
  if (text.empty() || known.text != text) {
    const Heard heard = reader.read(unread);
    move = reader.move();
    if (heard == Heard::MOVE && text.size() <= LONGEST_KNOWN)
      known = {std::string(text), move, unread.size()};
    return heard;
  }
  move = known.move;
  unread.remove_prefix(text.size() - known.unread);
  return Heard::MOVE;
}

Exchange Conversation::exchange(std::initializer_list<int> numbers, const Position& position) {
  char* end = line_.data();
  for (const int number : numbers) {
    const Spelling spelling = SPELLINGS.at(static_cast<unsigned>(number + MAX_COORDINATE));
    std::memcpy(end, spelling.text.data(), spelling.text.size());
    end += spelling.size;
  }
  end[-1] = '\n';
  machine_.kernel.input = {line_.data(), end};
  std::string& output = machine_.kernel.output;
  output.clear();
  machine_.start_clock(HANG_SECONDS);

  MoveReader reader;
  Exchange exchange;
  std::string_view unread;
  Halt halt = Halt::WRITES;
  for (Heard heard = Heard::NOTHING_YET; heard != Heard::MOVE;) {
    const std::size_t read_so_far = output.size();
    halt = run();
    if (halt == Halt::USES_MARKS) return {.used_marks = true};
    unread = std::string_view(output).substr(read_so_far);
    const bool has_ended = halt == Halt::EXITS || halt == Halt::CRASHES;
    if (read_so_far == 0 && halt == Halt::WRITES) {
      heard = hear(reader, unread, exchange.move);
    } else {
      heard = has_ended ? reader.finish() : reader.read(unread);
      exchange.move = reader.move();
    }
    if (heard == Heard::GARBAGE && halt == Halt::WRITES) return {.failure = Failure::PROTOCOL};
    if (heard != Heard::MOVE && halt != Halt::WRITES) return {.failure = failure_after(halt)};
  }
  if (on_move) on_move(exchange.move);
  exchange.is_legal = is_legal(position, exchange.move);
  exchange.goes_on = exchange.is_legal && status(after(position, exchange.move)) == Status::PLAYING;
  if (halt != Halt::WRITES) {
    exchange.next_failure = failure_after(halt);
  } else if (exchange.goes_on) {
    run_to_read(unread, exchange);
  }
  if (output.size() > MAX_OUTPUT_PER_MOVE) x86::refuse("prints too many blanks");
  return exchange;
}

void Conversation::run_to_read(std::string_view unread, Exchange& exchange) {
  const std::string& output = machine_.kernel.output;
  MoveReader next;
  for (Halt halt = Halt::WRITES; halt != Halt::READS;) {
    const Heard heard = next.read(unread);
    if (heard == Heard::MOVE) x86::refuse("prints a move before it has read Black's last reply");
    if (heard == Heard::GARBAGE) {
      exchange.next_failure = Failure::PROTOCOL;
      return;
    }
    const std::size_t read_so_far = output.size();
    halt = run();
    unread = std::string_view(output).substr(read_so_far);
    exchange.used_marks = halt == Halt::USES_MARKS;
    if (exchange.used_marks) return;
    if (halt == Halt::WRITES) continue;
    if (next.mid_move()) x86::refuse("begins a move before it has read Black's last reply");
    if (halt == Halt::READS) return;
    exchange.next_failure = failure_after(halt);
    return;
  }
}

}  // namespace kinghunt
