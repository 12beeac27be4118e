#include "verifier/verdict/verify_program.hpp"

#include <fmt/format.h>

#include <future>
#include <iostream>

#include "reports/text.hpp"
#include "verifier/hunt/searched_runner.hpp"
#include "verifier/players/process/process.hpp"
#include "verifier/players/program/build.hpp"
#include "verifier/players/program/starts.hpp"
#include "verifier/players/program/trial.hpp"
#include "verifier/players/program/uncaptured.hpp"
#include "verifier/search/one_start.hpp"
#include "verifier/system/files.hpp"
#include "verifier/toolchain/native.hpp"
#include "verifier/toolchain/source_file.hpp"
#include "verifier/verdict/attempt.hpp"
#include "verifier/verdict/plan.hpp"

namespace kinghunt {
namespace {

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
    if (dynamic_cast<const LooksOutside*>(&reason) == nullptr)
      return plan_.hunt({process()}, settings_, reason.what());
    // Most programs look outside only to seed a generator that they never use, so the engine can
    // still find their faults, with the clock stopped.
    const std::unique_ptr<Contestant> for_replays = process_contestant(command_);
    ProgramPlayer player({built_.object, true}, *for_replays, settings_);
    Result result = plan_.hunt({searched_runner(player), process()}, settings_, reason.what());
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

  [[nodiscard]] Runner process() const { return process_runner(command_, settings_.stop); }

  Result search() try {
    const std::unique_ptr<Contestant> for_replays = process_contestant(command_);
    ProgramPlayer player({built_.object}, *for_replays, settings_);
    Settings settings = settings_;
    settings.stop = player.stop();
    compare_builds(player, *process().make(), settings);

    const auto prove = [&](const Settings& turn, Result& result) {
      if (turn.start) return prove_one_start(player, *turn.start, turn, result);
      Proof(player, AbsoluteStarts(turn), turn).run(result);
      if (result.verdict == Verdict::INCOMPLETE) note_if_games_stay_apart(result);
    };
    Result result = plan_.prove_and_hunt(prove, {searched_runner(player), process()}, settings);
    result.notes.emplace_back(COLLISION_NOTE);
    return result;
  } catch (const Contradiction& contradiction) {
    return plan_.hunt({process()}, settings_, contradiction.what());
  }

  const std::filesystem::path& source_;
  const Settings& settings_;
  Player identity_;
  Command command_;
  BuiltProgram built_;
  std::string build_name_;
  Plan plan_{identity_};
};

}  // namespace

Result verify_program(const std::filesystem::path& source, const Settings& settings) {
  return Verification(source, settings).run();
}

}  // namespace kinghunt
