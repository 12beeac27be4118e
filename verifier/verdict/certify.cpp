#include "verifier/verdict/certify.hpp"

#include <fmt/format.h>

#include <cmath>
#include <iostream>

#include "reports/embedded.hpp"
#include "reports/input_error.hpp"
#include "reports/notation.hpp"
#include "reports/text.hpp"
#include "verifier/hunt/hunt.hpp"
#include "verifier/hunt/searched_runner.hpp"
#include "verifier/players/process/process.hpp"
#include "verifier/players/program/unsearchable.hpp"
#include "verifier/players/strategy/builtin.hpp"
#include "verifier/players/strategy/compiled.hpp"
#include "verifier/referee/defender.hpp"
#include "verifier/system/files.hpp"
#include "verifier/toolchain/cache.hpp"
#include "verifier/toolchain/elf.hpp"
#include "verifier/toolchain/native.hpp"
#include "verifier/toolchain/solution.hpp"
#include "verifier/toolchain/source_file.hpp"
#include "verifier/verdict/attempt.hpp"
#include "verifier/verdict/checkpoint.hpp"
#include "verifier/verdict/choice.hpp"
#include "verifier/verdict/next_steps.hpp"
#include "verifier/verdict/plan.hpp"
#include "verifier/verdict/prelude_check.hpp"

namespace kinghunt {
namespace {

namespace fs = std::filesystem;

// A program that has lost a game, or will be slow, gets this much of the proof and then a hunt.
constexpr double FIRST_PROOF_SECONDS = 3;
constexpr double HUNT_SECONDS = 10;
// With no time limit, a run that would take longer ends once its estimate is good.
constexpr double LONGEST_DEFAULT_RUN = 2 * 3600;
constexpr double SECONDS_FOR_AN_ESTIMATE = 60;

constexpr const char* SEED_NOTE =
    "The submission fixes the seed: its clock stands still, and std::random_device always gives "
    "the same numbers.";
constexpr const char* JUDGE_MACRO_DEFINED_NOTE =
    "The submission defines ONLINE_JUDGE itself, as some judges do not.";

struct ClassStarts : OrientedStarts {
  using OrientedStarts::OrientedStarts;
  static constexpr int SPLIT = 3;  // For Shard.
  // Most of a program's moves are later ones, which grow more slowly than the starts.
  static double work(int radius) { return std::pow(radius, 5); }
};

// The loss, or the undefined behaviour, may come from a start that the statement rules out.
struct BeyondTheRange {};

// Renumbers the lines of a strategy's submission as those of its own file, which ends the bundle.
void number_as_strategy(Result& result, const std::string& submission, const Bundle& strategy) {
  std::map<int, int> numbers;
  // Where the text has #line directives instead, there is no coverage.
  if (const std::size_t at = submission.rfind(strategy.text()); at != std::string::npos) {
    int number = 1 + static_cast<int>(std::ranges::count(submission.substr(0, at), '\n'));
    for (const SourceLine& line : strategy.lines) {
      for (int i = 0; i <= std::ranges::count(line.text, '\n'); ++i, ++number) {
        if (line.file == strategy.lines.back().file) numbers[number] = line.number + i;
      }
    }
  }
  const auto renumber = [&](Tally& tally) {
    std::map<int, bool> lines;
    for (const auto& [line, reached] : tally.lines) {
      if (numbers.contains(line)) lines[numbers[line]] = reached;
    }
    tally.lines = lines;
    for (FailureGroup& group : tally.failures) group.example.line = 0;  // The game loop prints.
  };
  renumber(result.tally);
  for (Shell& shell : result.shells) renumber(shell.tally);
}

// The engine holds all input and output to the prelude's buffers, which it finds by these names.
void require_prelude_buffers(const fs::path& executable) {
  const ElfFile file(executable);
  for (const char* name : {"kinghunt_received", "kinghunt_sent"}) {
    if (!std::ranges::contains(file.symbols, name, &ElfFile::Symbol::name))
      throw Unprovable(fmt::format("the compiler's flags have removed the symbol {}", name));
  }
}

class Certification {
 public:
  Certification(const CertifyRequest& request, Player player, const Settings& settings)
      : request_(request), player_(std::move(player)), settings_(settings) {
    player_.certified = true;
    if (request.within_range) prelude_.range = settings.radius;
  }

  Certified run() {
    Result result = attempt(open_result(player_, settings_), [&](Result& found) {
      found = player_.kind == PlayerKind::STRATEGY ? certify_strategy() : certify_solution();
    });
    if (!submission_.empty()) result.player.submission_sha256 = sha256(submission_);
    if (result.shard) result.shard->split = ClassStarts::SPLIT;
    if (prelude_.fixes_seed) result.notes.emplace_back(SEED_NOTE);
    if (prelude_.range) result.notes.emplace_back(WITHIN_RANGE_NOTE);
    if (solution_ && solution_->mentions("ONLINE_JUDGE"))
      result.notes.emplace_back(JUDGE_MACRO_DEFINED_NOTE);
    if (result.verdict == Verdict::INCOMPLETE) {
      result.run.moves_played = std::max(result.run.moves_played, moves_played_);
      result.run.proof_seconds = estimate_;
      result.run.next_steps = steps_after_certify(result, settings_, request_.output,
                                                  was_cut_short_ || settings_.stop.requested());
    }
    return {result, submission_};
  }

 private:
  void refuse_to_overwrite(const std::set<fs::path>& inputs) const {
    std::error_code absent;
    for (const fs::path& input : inputs) {
      if (fs::equivalent(input, request_.output, absent))
        throw InputError(request_.output.string() +
                         " is the solution's own source; choose another output");
    }
  }

  Result certify_strategy() {
    const StrategySource source(player_.name, settings_.stop);
    refuse_to_overwrite(source.bundle().files);
    const bool is_file = find_builtin(player_.name) == nullptr;
    submission_ =
        write_submission(source, is_file ? CompiledStrategy(source).needs() : SubmissionNeeds{});
    const fs::path file = stored_submission();
    Result result =
        prove(build_submission(file, judge_compiler(file, settings_.stop)), file.filename());
    number_as_strategy(result, submission_, source.bundle());
    if (!result.tally.lines.empty()) {
      result.player.source = is_file ? read_source(player_.name)
                                     : embedded_file("strategy/builtin/" + player_.name + ".cpp");
    }
    return result;
  }

  Result certify_solution() {
    const fs::path file = player_.name;
    // The submission must not lean on the flag, which some judges lack.
    Compiler compiler = judge_compiler(file, settings_.stop);
    std::erase(compiler.command, "-DONLINE_JUDGE");
    const LocalOptions options(compiler);
    solution_.emplace(file, options);
    refuse_to_overwrite(solution_->files());
    if (const std::optional<std::string> name = solution_->name_of_the_preludes()) {
      throw InputError(fmt::format(
          "{} uses the name {}, which is the prelude's. If it is a submission already, certify the "
          "solution that it was made from",
          file.string(), *name));
    }
    original_ = std::async(std::launch::async, build_solution, file, settings_.stop);
    for (;;) {
      try {
        submission_ = solution_->behind_prelude(prelude_);
        Result result =
            prove(build_submission(stored_submission(), options.standalone), file.filename());
        if (!result.tally.lines.empty()) result.player.source = read_source(file);
        return result;
      } catch (const BeyondTheRange&) {
        prelude_.range = settings_.radius;
      } catch (const Unsearchable& reason) {
        if (reason.looks_outside && !prelude_.fixes_seed && solution_->may_use_clock()) {
          prelude_.fixes_seed = true;
        } else if (reason.game && !reason.looks_outside &&
                   !is_legal_behind_prelude(reason.game->start)) {
          prelude_.range = settings_.radius;
        } else if (const std::optional<Refereed> lost = loss_in(reason.game)) {
          return Plan(player_).refuted_by(*lost, settings_, reason.what());
        } else {
          throw;
        }
      }
    }
  }

  // Under a name that no user's file has, so that its lines are not taken for the user's.
  [[nodiscard]] fs::path stored_submission() const {
    if (submission_.size() >= MAX_SUBMISSION_BYTES) {
      throw InputError(fmt::format("the submission would have {} bytes, and must stay under {}",
                                   submission_.size(), MAX_SUBMISSION_BYTES));
    }
    const std::string name = fs::path(player_.name).extension() == ".c" ? "kinghunt-certified.c"
                                                                        : "kinghunt-certified.cpp";
    return cached_build(name + submission_,
                        [&](const fs::path& folder) { replace_file(folder / name, submission_); }) /
           name;
  }

  SearchableBuild build_submission(const fs::path& file, const Compiler& compiler) try {
    return {file, settings_.stop, compiler};
  } catch (const InputError& error) {
    if (solution_) original_.get();  // Its own errors come first.
    constexpr std::size_t QUOTED_BYTES = 600;
    throw Unprovable(fmt::format("the submission does not build by itself ({:?})",
                                 std::string_view(error.what()).substr(0, QUOTED_BYTES)));
  }

  [[nodiscard]] std::unique_ptr<Contestant> original() const {
    return process_contestant(original_.get());
  }

  [[nodiscard]] bool is_legal_behind_prelude(const Board& start) const {
    return radius_of(start_behind_prelude(start, prelude_)) <= settings_.radius;
  }

  [[nodiscard]] std::optional<Refereed> loss_in(const std::optional<Inputs>& game) const {
    if (!game || !is_legal_behind_prelude(game->start)) return std::nullopt;
    Refereed played = referee(*original(), start_behind_prelude(game->start, prelude_),
                              scripted(game->replies(), defend_stubbornly), settings_.max_moves);
    return played.failure ? std::optional(played) : std::nullopt;
  }

  // Moves a game that the submission loses to a start from which the user's own file loses it.
  void make_users_own(Counterexample& example) const {
    if (!solution_) return;
    const Board seen = start_behind_prelude(example.game.start, prelude_);
    const bool is_legal = is_legal_behind_prelude(example.game.start);
    const Refereed played = referee(*original(), is_legal ? seen : example.game.start,
                                    scripted(example.game.replies), settings_.max_moves);
    const bool loops = example.kind == Failure::ENDLESS && !played.mate &&
                       played.failure.value_or(Failure::TOO_LONG) == Failure::TOO_LONG;
    if (played.game.moves == example.game.moves && (played.failure == example.kind || loops)) {
      example.game = played.game;
      if (!loops && example.kind != Failure::TOO_LONG) example.cause = played.cause;
      return;
    }
    if (!is_legal) throw BeyondTheRange{};
    throw Unprovable(
        fmt::format("{} loses a game from {} that the solution by itself plays otherwise",
                    prelude_.fixes_seed ? "with its seed fixed, the submission" : "the submission",
                    to_text(seen)));
  }

  // A run that goes on tries without the range first, and must not replace what was done with it.
  [[nodiscard]] fs::path checkpoint_file(bool within_range) const {
    return request_.checkpoints /
           (within_range ? "certify-within-range.checkpoint" : "certify.checkpoint");
  }

  Result prove(const SearchableBuild& build, const std::string& source_name) {
    const StartSpace starts{settings_.radius, class_representative};
    if (solution_) require_prelude_buffers(build.searched());
    ProgramProof proof(build, source_name, starts, settings_);
    const Checkpoint checkpoint(checkpoint_file(prelude_.range.has_value()), build.searched(),
                                settings_);
    Result result = open_result(player_, settings_);
    try {
      check_prelude(proof, solution_ && !prelude_.fixes_seed ? original().get() : nullptr,
                    prelude_);
      search(proof, build, starts, checkpoint, result);
    } catch (const Stopped&) {
      proof.check();  // If a check has stopped the run, that is the reason to give.
      throw;
    }
    moves_played_ = result.run.moves_played;
    proof.finish(result);
    result.notes.append_range(build.notes());
    for (FailureGroup& group : result.tally.failures) make_users_own(group.example);
    for (Shell& shell : result.shells) {
      for (FailureGroup& group : shell.tally.failures) make_users_own(group.example);
    }
    if (settings_.audit && result.verdict == Verdict::PROVED)
      proof.audit(ClassStarts(settings_.radius), result);
    if (result.reason.empty()) {
      for (const bool within_range : {false, true}) fs::remove(checkpoint_file(within_range));
    }
    if (result.shard) result.shard->build = build.portable_name();
    return result;
  }

  void search(ProgramProof& proof, const SearchableBuild& build, const StartSpace& starts,
              const Checkpoint& checkpoint, Result& result) {
    const ClassStarts classes(settings_.radius);
    Settings turn = proof.settings;
    Bookmark bookmark;
    if (checkpoint.load(bookmark, proof.player.reached)) {
      std::cerr << fmt::format("going on from radius {}, where an earlier run ended\n",
                               bookmark.shells.size());
    } else if (!settings_.counts_all && !settings_.shard && proof.looks_hard()) {
      turn.stop = StopSource(proof.settings.stop, FIRST_PROOF_SECONDS).token();
      proof.search(classes, turn, result, &bookmark);
      if (result.verdict != Verdict::INCOMPLETE || proof.settings.stop.requested()) return;
      Hunt hunt({searched_runner(proof.player), process_runner({build.real()}, settings_.stop)},
                Hunt::OnMismatch::THROW, starts, proof.settings);
      if (const std::optional<Refereed> lost = hunt.run(HUNT_SECONDS)) {
        result = Plan(player_).refuted_by(*lost, settings_, "");
        return;
      }
      result = open_result(player_, settings_);
    }

    const StopSource too_long(proof.settings.stop);
    const StopToken estimate_is_good = StopSource({}, SECONDS_FOR_AN_ESTIMATE).token();
    const bool ends_by_itself =
        !settings_.time_limit && !settings_.is_unlimited && !settings_.shard;
    bookmark.on_move = [&](double seconds_left) {
      estimate_ = seconds_left;
      if (proof.check_if_ready()) checkpoint.save(bookmark, proof.player.reached);
      if (ends_by_itself && estimate_is_good.requested() && seconds_left > LONGEST_DEFAULT_RUN)
        too_long.request("the proof would take hours, and no --time-limit was given");
    };
    turn.stop = too_long.token();
    proof.search(classes, turn, result, &bookmark);
    was_cut_short_ = turn.stop.requested();
  }

  const CertifyRequest& request_;
  Player player_;
  const Settings& settings_;
  PreludeOptions prelude_;
  std::optional<SolutionSource> solution_;  // None for a strategy.
  std::shared_future<Command> original_;
  std::string submission_;
  std::optional<double> estimate_;
  std::uint64_t moves_played_ = 0;  // Still true of a run that was stopped before its checks.
  bool was_cut_short_ = false;
};

}  // namespace

Certified certify(const CertifyRequest& request, const Settings& settings) {
  const Player player = identify({request.name});
  if (player.kind != PlayerKind::STRATEGY && !is_c_or_cpp(request.name)) {
    throw InputError(fmt::format(
        "certify has a prelude only for C and C++, so it cannot certify {}. Run {}, which {}",
        request.name, shell_command({"kinghunt", "verify", request.name}),
        player.kind == PlayerKind::PROGRAM ? "proves Pascal radius by radius and hunts beyond that"
                                           : "hunts for a lost game but cannot give a proof"));
  }
  std::string submission;
  Result result = timed_run(settings, [&](const Settings& timed) {
    Certified certified = Certification(request, player, timed).run();
    submission = std::move(certified.submission);
    return certified.result;
  });
  return {std::move(result), std::move(submission)};
}

}  // namespace kinghunt
