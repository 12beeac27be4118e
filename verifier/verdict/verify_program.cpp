#include "verifier/verdict/verify_program.hpp"

#include <fmt/format.h>

#include <cmath>
#include <future>
#include <iostream>

#include "reports/text.hpp"
#include "verifier/players/process/process.hpp"
#include "verifier/players/program/build.hpp"
#include "verifier/players/program/starts.hpp"
#include "verifier/players/program/trial.hpp"
#include "verifier/players/program/uncaptured.hpp"
#include "verifier/search/prove.hpp"
#include "verifier/system/files.hpp"
#include "verifier/toolchain/native.hpp"
#include "verifier/toolchain/source_file.hpp"
#include "verifier/verdict/attempt.hpp"
#include "verifier/verdict/lead.hpp"
#include "verifier/verdict/verify_by_hunt.hpp"

namespace kinghunt {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::chrono::seconds QUICK_TRIAL{2};
constexpr std::chrono::seconds LONG_TRIAL{30};
constexpr double SHORT_HUNT_SECONDS = 3;
constexpr double LEAD_SHARE = 1.0 / 3;

// n states collide with a chance below n^2 / 2^129.
constexpr const char* COLLISION_NOTE =
    "The program's states are told apart by a 128-bit hash. Even among 2^44 states, the chance "
    "that any two collide is below 2^-41.";

constexpr const char* OUTSIDE_NOTE =
    "If that call only seeds a generator, times the program or looks for a test file, remove it, "
    "and a proof may follow.";

// Explains a search that has stopped with far more moves played than starts settled.
void note_if_games_stay_apart(Result& result) {
  constexpr std::uint64_t MANY_MOVES = 30;
  const std::uint64_t starts = result.tally.won() + result.tally.lost();
  const std::uint64_t moves = result.run.moves_played / std::max<std::uint64_t>(starts, 1);
  if (moves < MANY_MOVES || result.run.moves_played < 1'000'000) return;
  result.run.notes.push_back(fmt::format(
      "A start took {} moves to settle, so few games meet. What keeps them apart is whatever the "
      "program remembers of how a position arose: absolute coordinates, a history, a growing "
      "table, or a buffer that still holds the first line.",
      with_commas(moves)));
}

class Verification {
 public:
  Verification(const std::filesystem::path& source, const Settings& settings)
      : source_(source),
        settings_(settings),
        identity_{PlayerKind::PROGRAM, source.string(), sha256(read_source(source))} {}

  Result run() {
    Result result =
        attempt(open_result(identity_, settings_), [&](Result& found) { found = prove_or_hunt(); });
    if (!built_.doubt.empty()) {
      result.notes.push_back(fmt::format(
          "The compiler suspects undefined behaviour, which no verdict covers: {}.", built_.doubt));
    }
    if (result.shard) {
      result.shard->split = AbsoluteStarts::SPLIT;
      result.shard->build = build_name_;
    }
    return result;
  }

 private:
  Result prove_or_hunt() try {
    build();
    if (built_.uses_random_device) throw LooksOutside("uses std::random_device");
    return search();
  } catch (const Uncaptured& reason) {
    std::cerr << reason.what() << ", so it cannot be proved\n";
    if (dynamic_cast<const LooksOutside*>(&reason) == nullptr) return hunted(reason.what());
    const std::optional<Trial> lead = find_lead(built_.object, *process_contestant(command_),
                                                settings_, hunt_seconds(LEAD_SHARE));
    Result result = hunted(reason.what(), {}, lead);
    if (result.verdict == Verdict::INCOMPLETE) result.notes.emplace_back(OUTSIDE_NOTE);
    return result;
  }

  // The two builds run side by side, unless the normal one turns out to need other flags.
  void build() {
    const Compiler usual = judge_compiler(source_, settings_.stop);
    auto searchable = std::async(std::launch::async, build_program, usual, source_);
    const NativeBuild real = build_native(source_, settings_.stop);
    command_ = real.command;
    if (settings_.shard) build_name_ = name_build(real.compiler, source_);
    built_ = real.compiler.command == usual.command ? searchable.get()
                                                    : build_program(real.compiler, source_);
  }

  // A time limit is for the whole run. Each way of hunting gets a share of what is left of it.
  [[nodiscard]] double hunt_seconds(double share) const {
    if (!settings_.time_limit) return DEFAULT_HUNT_SECONDS * share;
    const double spent = std::chrono::duration<double>(Clock::now() - began_).count();
    return std::max(*settings_.time_limit - spent, 0.0) * share;
  }

  // For `seconds` if given, and else for all the time that is left.
  [[nodiscard]] Result hunted(const std::string& why, std::optional<double> seconds = {},
                              const std::optional<Trial>& lead = {}) const {
    Settings settings = settings_;
    if (seconds || settings.time_limit)
      settings.time_limit = std::ceil(seconds.value_or(hunt_seconds(1)));
    return verify_by_hunt(identity_, command_, settings, why, lead);
  }

  Result search() try {
    const std::unique_ptr<Contestant> for_replays = process_contestant(command_);
    ProgramPlayer player({built_.object}, *for_replays, settings_);
    Settings settings = settings_;
    settings.stop = player.stop();
    Result result = open_result(identity_, settings_);
    const TrialRun trial = try_smallest_radius(player, settings_, QUICK_TRIAL);
    if (std::optional<Result> last_word = hunt_first(trial, player, result)) return *last_word;
    if (!trial.lost || settings_.counts_all)
      compare_builds(player, *process_contestant(command_, settings_.stop), settings);

    player.forget();
    Proof(player, AbsoluteStarts(settings_), settings).run(result);
    if (result.verdict == Verdict::INCOMPLETE) note_if_games_stay_apart(result);
    result.notes.emplace_back(COLLISION_NOTE);
    return result;
  } catch (const Contradiction& contradiction) {
    return hunted(contradiction.what());
  }

  // Hunts a program whose search will be slow. Gives the hunt's result if it refutes, or if the
  // proof is hopeless and nothing would end it.
  std::optional<Result> hunt_first(TrialRun trial, ProgramPlayer& player, Result& proof) const {
    const bool crawls = !trial.finished || (trial.moves_slowly && !trial.lost);
    const bool sprawls = trial.games_stay_apart && !trial.lost && settings_.radius > 1;
    if (settings_.counts_all || settings_.shard || (!crawls && !sprawls)) return std::nullopt;
    std::cerr << "the program is slow to search, so a hunt goes first\n";
    // Without a limit a whole hunt has its usual time, and more to simplify a late find.
    std::optional<double> seconds;
    if (!crawls) seconds = SHORT_HUNT_SECONDS;
    if (settings_.time_limit)
      seconds = std::min(seconds.value_or(DEFAULT_HUNT_SECONDS), hunt_seconds(0.5));
    const Result result = hunted("the program is too slow to exhaust even at radius 1", seconds);
    if (result.verdict == Verdict::REFUTED) return result;
    proof.run.notes = result.run.notes;
    if (settings_.time_limit || !crawls) return std::nullopt;
    std::cerr << fmt::format("trying radius 1 for up to {} s\n", LONG_TRIAL.count());
    if (try_smallest_radius(player, settings_, LONG_TRIAL).finished) return std::nullopt;
    return result;
  }

  const std::filesystem::path& source_;
  const Settings& settings_;
  Player identity_;
  Command command_;
  BuiltProgram built_;
  std::string build_name_;
  Clock::time_point began_ = Clock::now();
};

}  // namespace

Result verify_program(const std::filesystem::path& source, const Settings& settings) {
  return Verification(source, settings).run();
}

}  // namespace kinghunt
