#include "verifier/verdict/lead.hpp"

#include <iostream>

#include "verifier/players/program/player.hpp"
#include "verifier/players/program/starts.hpp"
#include "verifier/search/prove.hpp"

namespace kinghunt {
namespace {

// A process cannot show that a game loops, so Black goes round until the move limit.
std::vector<Square> played_out(Line line, int max_moves) {
  const std::size_t period = line.moves.size() - line.loop_start;
  while (line.loop_start != 0 && std::ssize(line.replies) < max_moves) {
    line.replies.push_back(line.replies[line.replies.size() - period]);
  }
  return line.replies;
}

}  // namespace

std::optional<Trial> find_lead(std::string_view object, Contestant& real, Settings settings,
                               double seconds) {
  const std::chrono::milliseconds patience(static_cast<std::int64_t>(1000 * seconds));
  std::cerr << "searching for a lost game with the clock stopped and no files\n";
  settings.counts_all = false;
  settings.shard = Shard{};  // All the starts, and no radius is announced as proved.
  ProgramPlayer player({object, true}, real, settings);
  settings.stop = player.stop();
  player.deadline = std::chrono::steady_clock::now() + patience;
  const AbsoluteStarts starts(settings);
  SweptShell shell = Sweep(player, starts, settings, 0).run().shells.back();
  keep_first_failure(shell, settings.radius);
  if (shell.ledger.losses.empty()) return std::nullopt;

  const Witness& start = shell.ledger.losses.begin()->second.first;
  player.deadline = std::chrono::steady_clock::now() + patience;
  try {
    const Line line = Tracer(player, settings.max_moves, settings.stop).trace(start);
    return Trial{place(start.position, start.black),
                 scripted(played_out(line, settings.max_moves))};
  } catch (const Inconclusive&) {
    return std::nullopt;
  }
}

}  // namespace kinghunt
