#include "verifier/referee/pipe_conversation.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <system_error>

#include "reports/notation.hpp"

namespace kinghunt {

void PipeConversation::say_start(const Board& start) { say(to_text(start) + '\n'); }
void PipeConversation::say_reply(Square step) { say(fmt::format("{} {}\n", step.x, step.y)); }
void PipeConversation::say_end() { say("0 0\n"); }

void PipeConversation::say(std::string_view line) {
  if (write(to_, line.data(), line.size()) >= 0) {
    bytes_said_ += line.size();
  } else if (errno != EPIPE) {
    throw std::system_error(errno, std::generic_category(), "cannot write to the solution");
  }
}

void PipeConversation::receive() {
  std::array<char, 1 << 16> block;  // All that a pipe holds.
  const ssize_t size = read(from_, block.data(), block.size());
  if (size < 0) {
    throw std::system_error(errno, std::generic_category(), "cannot read from the solution");
  }
  if (size == 0) stop_receiving();
  unread_.append(block.data(), static_cast<std::size_t>(size));
}

std::optional<Answer> PipeConversation::next_answer() {
  using enum MoveReader::Heard;
  std::string_view rest = unread_;
  MoveReader::Heard heard = reader_.read(rest);
  unread_.erase(0, unread_.size() - rest.size());
  // The end of the output completes a move. Half a move is left, since a crash may explain it.
  if (heard == NOTHING_YET && from_ < 0 && MoveReader(reader_).finish() == MOVE)
    heard = reader_.finish();
  return heard == NOTHING_YET ? std::nullopt : std::optional(reader_.answer());
}

std::optional<Answer> PipeConversation::unfinished_move() const {
  if (!reader_.mid_move()) return std::nullopt;
  if (from_ >= 0) return reader_.unfinished();
  MoveReader ended = reader_;
  ended.finish();
  return ended.answer();
}

}  // namespace kinghunt
