#include "verifier/players/strategy/sanitized.hpp"

#include <fmt/format.h>

#include <sstream>
#include <unordered_set>

#include "verifier/players/strategy/embedded/second_opinion.hpp"
#include "verifier/players/strategy/oriented_starts.hpp"
#include "verifier/referee/random_starts.hpp"
#include "verifier/system/files.hpp"
#include "verifier/system/stop.hpp"
#include "verifier/toolchain/cache.hpp"
#include "verifier/toolchain/pattern.hpp"

namespace kinghunt {
namespace {

namespace fs = std::filesystem;

constexpr int EXHAUSTED_RADIUS = 2;
constexpr int SAMPLED_GAMES = 10'000;
constexpr std::size_t MAX_EXHAUSTED_STATES = 100'000;

const Command FLAGS = {"-Og",
                       "-g1",
                       "-w",
                       "-no-pie",
                       "-fsanitize=address,undefined,float-cast-overflow",
                       "-fno-sanitize-recover=all"};

// They replace the user's own, which could turn a finding into a pass.
const Variables SANITIZER_OPTIONS = {
    {"ASAN_OPTIONS", "detect_leaks=0:detect_stack_use_after_return=1:verify_asan_link_order=0"},
    {"UBSAN_OPTIONS", ""},
    {"LSAN_OPTIONS", ""}};

// Records what the proof's build answers, in the form that second_opinion.hpp reads.
class Transcript {
 public:
  Transcript(Strategy& strategy, const Settings& settings)
      : caller_(strategy), max_moves_(settings.max_moves), stop_(settings.stop) {
    const OrientedStarts starts(settings.radius);
    for (int shell = 1; shell <= std::min(settings.radius, EXHAUSTED_RADIUS); ++shell) {
      for (int chunk = 0; chunk < starts.chunks(shell); ++chunk) {
        starts.for_each(shell, chunk, [&](const Position& start, Square, std::uint64_t) {
          follow({}, start, 1, true);
        });
      }
    }
    for (int game = 0; game < SAMPLED_GAMES; ++game) {
      const Position start = relative(random_start(settings.radius, dice_));
      follow({}, orient(start).view(start), 1, false);
    }
  }

  std::string bytes;

 private:
  void follow(const StrategyTurn& previous, const Position& position, int number,
              bool every_reply) {
    stop_.throw_if_requested();
    StrategyTurn turn{.position = position, .previous = number > 1 ? &previous : nullptr};
    caller_.play({&turn, 1});
    if (!is_legal(position, turn.decision.move)) return;
    const RecordedMove recorded{number, position, turn.decision.move};
    bytes.append(reinterpret_cast<const char*>(&recorded), sizeof recorded);

    const Position next = after(position, turn.decision.move);
    if (number == max_moves_ || status(next) != Status::PLAYING) return;
    if (every_reply && !is_new(next, turn.memory)) return;
    int skipped = dice_.below(replies(next).size());
    for (const Square step : replies(next)) {
      if (every_reply || skipped-- == 0)
        follow(turn, after_reply(next, step), number + 1, every_reply);
    }
  }

  bool is_new(const Position& position, const StrategyMemory& memory) {
    std::string key(reinterpret_cast<const char*>(&position), sizeof position);
    key.append(reinterpret_cast<const char*>(&memory), sizeof memory);
    return seen_.size() < MAX_EXHAUSTED_STATES && seen_.insert(std::move(key)).second;
  }

  Strategy::Caller caller_;
  int max_moves_;
  StopToken stop_;
  Random dice_{1};
  std::unordered_set<std::string> seen_;
};

// The one line of a sanitizer's report that says what and where.
std::string finding(const Finished& run) {
  std::istringstream lines(run.output);
  std::string line;
  std::string last;
  while (std::getline(lines, line)) {
    if (line.contains("runtime error: ")) return line;
    if (line.starts_with("SUMMARY: ")) return line.substr(line.find(' ') + 1);
    if (!line.empty()) last = line;
  }
  return run.status ? "its sanitized build failed: " + last : "it did not finish";
}

}  // namespace

void check_sanitized(const StrategySource& source, Strategy& strategy, const Settings& settings) {
  // Destructors are left to the check on the submission itself, which can name the cause.
  const std::string text =
      source.for_compiler("", "second_opinion.hpp",
                          "int main() { std::_Exit(kinghunt::give_second_opinion(play, stdin)); }");
  const Compiler compiler = source.compiler().with({MAIN_STANDARD->flag}).with(FLAGS);
  const std::string identity = fmt::format("{} {} {}{}", settings.radius, settings.max_moves,
                                           compiler.fingerprint_of_text(text), text);
  cached_build(identity, [&](const fs::path& /*empty_entry*/) {
    const ScratchFolder scratch;
    const fs::path& folder = scratch.path();
    replace_file(folder / "sanitized.cpp", text);
    const Finished built = compiler.try_run({folder / "sanitized.cpp", "-o", folder / "sanitized"});
    if (!built.succeeded()) {
      const bool lacks_runtime = Pattern("(a|ub)san|-fsanitize").occurs_in(built.output);
      throw Unprovable(fmt::format(
          "every game is won, but the check for undefined behaviour {}:\n{}",
          lacks_runtime ? "needs a compiler with AddressSanitizer and UBSan" : "does not compile",
          built.output));
    }
    replace_file(folder / "moves", Transcript(strategy, settings).bytes);
    // Only standard error matters, and only its end: the strategy may print as much as it likes.
    const Finished run = run_command(
        {"sh", "-c",
         "{ ./sanitized <moves >/dev/null && : >passed; } 2>&1 | tail -c 30000; test -e passed"},
        settings.stop, folder, std::chrono::minutes(10), 1 << 16, SANITIZER_OPTIONS);
    if (!run.succeeded()) {
      throw Unprovable(
          "the strategy may have undefined behaviour, so the judge's build could play "
          "differently: " +
          finding(run));
    }
  });
}

}  // namespace kinghunt
