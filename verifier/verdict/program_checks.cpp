#include "verifier/verdict/program_checks.hpp"

#include <fmt/format.h>

#include <sstream>

#include "reports/notation.hpp"
#include "verifier/hunt/searched_runner.hpp"
#include "verifier/players/process/process.hpp"
#include "verifier/players/program/unsearchable.hpp"
#include "verifier/search/explorer.hpp"
#include "verifier/system/files.hpp"
#include "verifier/toolchain/cache.hpp"
#include "verifier/toolchain/pattern.hpp"

namespace kinghunt {
namespace {

constexpr int RANDOM_GAMES = 400;
constexpr double GRACE_SECONDS = 1;

// The unoptimised build is slow, so it is searched only this far.
constexpr std::uint64_t UNOPTIMISED_MOVES = 100'000;
constexpr double UNOPTIMISED_SECONDS = 3;

// Sanitized frames are larger, and the leak check fails programs that are right. So does the
// mismatch check, where a program has its own operator new and the library calls the nothrow one.
const std::string RUN_SANITIZED =
    "ulimit -s 65536 2>/dev/null; "
    "export ASAN_OPTIONS=detect_leaks=0:handle_abort=1:allocator_may_return_null=1:"
    "alloc_dealloc_mismatch=0 UBSAN_OPTIONS=; "
    "exec \"$0\"";

// What the sanitizer found, with the first line of the user's that it names.
std::optional<std::string> sanitizer_report(const std::string& log, const std::string& file_name) {
  constexpr std::size_t MAX_LINE = 1000;
  const Pattern finding(
      "runtime error: (.*)|ERROR: AddressSanitizer: ([a-zA-Z-]+)|(Assertion '.*' failed)|"
      "(Runtime error 201|ERangeError)");
  const Pattern in_c(R"(([^/]+\.\w+):(\d+))");
  const Pattern in_pascal(R"(line (\d+) of (\S+))");
  const Pattern not_the_users(R"(/include/|sanitizer|\.\./|\./\w+/|kinghunt-certified)");
  std::optional<std::string> what;
  std::istringstream lines(log);
  for (std::string line; std::getline(lines, line);) {
    line.erase(0, line.size() - std::min(line.size(), MAX_LINE));
    if (const std::vector<std::string> found = finding.find_in(line); !what && !found.empty())
      what = found[4].empty() ? found[1] + found[2] + found[3] : "a range check fails";
    const bool is_pascal = in_pascal.occurs_in(line);
    const std::vector<std::string> place = (is_pascal ? in_pascal : in_c).find_in(line);
    if (!what || place.empty()) continue;
    const std::string& file = place[is_pascal ? 2 : 1];
    const std::string& number = place[is_pascal ? 1 : 2];
    if (file.ends_with(file_name)) return fmt::format("{} (line {})", *what, number);
    if (!not_the_users.occurs_in(line))
      return fmt::format("{} (line {} of {})", *what, number, file);
  }
  return what;
}

}  // namespace

std::vector<Board> smallest_starts(const StartSpace& starts) {
  Random random(1);
  std::vector<Board> all = tiny_starts(random);
  for (Board& start : all) start = starts.admit(start);
  return all;
}

bool play_random_games(ProgramPlayer& player, const StartSpace& starts, int max_moves,
                       const StopToken& enough) {
  Random random(1);
  SearchedContestant white(player);
  for (int games = 0; games < RANDOM_GAMES && !enough.requested(); ++games) {
    const Board start = starts.admit(random_start(starts.radius, random));
    if (!referee(white, start, wandering(random), max_moves).mate) return false;
  }
  return true;
}

Refereed replay_inputs(Contestant& white, const Inputs& game) {
  return referee(white, game.start, scripted(game.replies()),
                 static_cast<int>(game.reply_count()) + 2);
}

ProgramChecks::ProgramChecks(const SearchableBuild& build, std::string source_name,
                             ProgramPlayer& player, StartSpace starts, const Settings& settings,
                             const StopSource& on_fault)
    : build_(build),
      source_name_(std::move(source_name)),
      player_(player),
      settings_(settings),
      stop_(settings.stop),
      real_(process_contestant({build.real()})) {
  settings_.stop = stop_.token();
  std::packaged_task<void()> task([this, starts = std::move(starts), on_fault] {
    try {
      prepare(starts);
    } catch (const Unprovable&) {
      on_fault.request("a check of the program failed");
      throw;
    }
  });
  prepared_ = task.get_future();
  background_ = std::jthread([this, task = std::move(task)]() mutable {
    task();
    is_abandoned_.wait(false);  // The fork server dies with the thread that started it.
  });
}

ProgramChecks::~ProgramChecks() {
  stop_.request("the checks are not needed");
  is_abandoned_ = true;
  is_abandoned_.notify_one();
}

void ProgramChecks::prepare(const StartSpace& starts) {
  sanitized_ = build_.sanitized(stop_.token());
  if (!build_.is_pascal())
    sanitized_server_ =
        fork_server_contestant({"/bin/sh", "-c", RUN_SANITIZED, sanitized_}, stop_.token());
  unoptimised_image_.emplace(build_.unoptimised(stop_.token()),
                             SourceNames{build_.source_name(), source_name_});
  unoptimised_.emplace(*unoptimised_image_, *real_, settings_);
  try {
    const StopToken enough = StopSource(stop_.token(), UNOPTIMISED_SECONDS).token();
    play_random_games(*unoptimised_, starts, settings_.max_moves, enough);
    Explorer explorer(*unoptimised_, settings_.max_moves, enough);
    explorer.questioner.move_budget = UNOPTIMISED_MOVES;
    for (const Board& start : smallest_starts(starts)) {
      ProgramTurn turn{.position = relative(start), .input = start.black};
      explorer.questioner.play({&turn, 1});
      explorer.judge(turn);
    }
  } catch (const Stopped&) {
    stop_.token().throw_if_requested();
  }
  check_new_games();
}

void ProgramChecks::finish() {
  prepared_.get();
  check_new_games();
}

void ProgramChecks::check_new_games() {
  for (;; unchecked_.pop_back()) {
    if (unchecked_.empty()) unchecked_ = player_.reached.take_games();
    if (unchecked_.empty()) unchecked_ = unoptimised_->reached.take_games();
    if (unchecked_.empty()) return;
    // The last few games before a stop are still checked, so that the finished radii count.
    if (stop_.token().requested() && !grace_) grace_ = StopSource({}, GRACE_SECONDS).token();
    if (is_abandoned_ || (grace_ && grace_->requested())) stop_.token().throw_if_requested();
    check(unchecked_.back());
  }
}

void ProgramChecks::check(const Inputs& game) {
  const std::vector<Move> moves =
      ProgramPlayer::Worker(player_).instance().play_through(game).moves;
  const Refereed real = replay_inputs(*real_, game);
  if (real.game.moves != moves) {
    throw Unsearchable(fmt::format("plays differently as a real process, in a game from {}, so "
                                   "it depends on something that the search cannot see",
                                   to_text(game.start)),
                       game);
  }
  if (real.failure) return;  // The search will refute the program.
  ProgramPlayer::Worker(*unoptimised_).instance().play_through(game);
  check_sanitized(game, moves);
}

void ProgramChecks::check_sanitized(const Inputs& game, const std::vector<Move>& moves) {
  // Start-up is very slow in this build, so it is run again only to learn what went wrong.
  const bool can_fork = sanitized_server_ != nullptr;
  const Refereed forked = can_fork ? replay_inputs(*sanitized_server_, game) : Refereed{};
  if (can_fork && forked.game.moves == moves) return;
  const ScratchFolder scratch;
  const std::filesystem::path log = scratch.path() / "log";
  const Refereed played = replay_inputs(
      *process_contestant({"/bin/sh", "-c", RUN_SANITIZED + " 2>\"$1\"", sanitized_, log}), game);
  // This build may be too slow for the time limits, which says nothing against the program.
  const bool is_slow =
      played.failure == Failure::HANG && (!can_fork || forked.failure == Failure::HANG);
  if (played.game.moves == moves || is_slow) return;
  const std::optional<std::string> report = sanitizer_report(read_file(log), source_name_);
  throw Unsearchable(
      fmt::format("{}, in a game from {}",
                  report ? "has undefined behaviour: " + *report
                         : "plays differently when it is built with sanitizers and not optimised",
                  to_text(game.start)),
      game);
}

}  // namespace kinghunt
