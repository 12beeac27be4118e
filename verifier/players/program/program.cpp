#include "verifier/players/program/program.hpp"

#include <fmt/format.h>

#include <cmath>
#include <future>
#include <iostream>

#include "verifier/hunt/hunt.hpp"
#include "verifier/players/process/process.hpp"
#include "verifier/players/program/build.hpp"
#include "verifier/players/program/starts.hpp"
#include "verifier/players/program/trial.hpp"
#include "verifier/players/program/uncaptured.hpp"
#include "verifier/search/prove.hpp"
#include "verifier/system/files.hpp"

namespace kinghunt {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::chrono::seconds QUICK_TRIAL{2};
constexpr std::chrono::seconds LONG_TRIAL{30};

// The games of a stopped search must still be confirmed, but a process will not play once the run
// is stopped. So the stop is set aside for the length of each game.
class Unhurried : public Contestant {
 public:
  explicit Unhurried(const Command& command) : process_(process_contestant(command)) {}

  Answer begin(const Board& start) override {
    set_aside_ = stop_reason();
    if (set_aside_ != nullptr) withdraw_stop();
    return process_->begin(start);
  }
  Answer reply(Square step) override { return process_->reply(step); }
  void end() override {
    process_->end();
    if (set_aside_ != nullptr) request_stop(set_aside_);
  }

 private:
  std::unique_ptr<Contestant> process_;
  const char* set_aside_ = nullptr;
};

// n states collide with a chance below n^2 / 2^129.
constexpr const char* COLLISION_NOTE =
    "The program's states are told apart by a 128-bit hash. Even among 2^44 states, the chance "
    "that any two collide is below 2^-41.";

class Verification {
 public:
  Verification(const std::filesystem::path& source, const Settings& settings)
      : source_(source),
        settings_(settings),
        identity_{PlayerKind::PROGRAM, source.string(), sha256(read_source(source))} {}

  Result run() {
    try {
      std::future<BuiltProgram> searchable = std::async(std::launch::async, build_program, source_);
      command_ = build_solution(source_);
      return search(searchable.get());
    } catch (const Uncaptured& reason) {
      std::cerr << reason.what() << ", so it cannot be proved\n";
      return hunted(reason.what(), 1);
    } catch (const Stopped& stopped) {
      return incomplete(stopped.what());
    } catch (const std::bad_alloc&) {
      return incomplete("the machine ran out of memory");
    }
  }

 private:
  [[nodiscard]] Result incomplete(const char* reason) const {
    Result result = open_result(identity_, settings_);
    result.reason = reason;
    conclude(result, {});
    return result;
  }

  // A time limit is for the whole run. The hunt gets a share of what is left of it.
  [[nodiscard]] Result hunted(const std::string& why, double share) const {
    Settings settings = settings_;
    if (settings.time_limit) {
      const double spent = std::chrono::duration<double>(Clock::now() - began_).count();
      const double left = std::ceil(std::max(*settings.time_limit - spent, 0.0) * share);
      settings.time_limit = share < 1 ? std::min(left, DEFAULT_HUNT_SECONDS) : left;
    }
    return hunt(identity_, command_, settings, why);
  }

  Result search(BuiltProgram built) {
    Unhurried process(command_);
    ProgramPlayer player(std::move(built.object), process, settings_);
    Result result = open_result(identity_, settings_);
    try {
      const TrialRun trial = try_smallest_radius(player, settings_, QUICK_TRIAL);
      if (!trial.finished || (trial.moves_slowly && !trial.lost)) {
        if (std::optional<Result> last_word = hunt_first(player, result)) return *last_word;
      }
      if (!trial.lost || settings_.counts_all) compare_builds(player, settings_);
    } catch (const Stopped&) {
      player.throw_if_uncaptured();
      throw;
    }

    player.forget();
    Proof(player, AbsoluteStarts(settings_), settings_).run(result);
    if (result.verdict == Verdict::INCOMPLETE) {
      player.throw_if_uncaptured();
      // Nothing stopped the search, so a replay has contradicted it.
      if (stop_reason() == nullptr) return hunted(result.reason, 1);
    }
    result.notes.emplace_back(COLLISION_NOTE);
    if (!built.doubt.empty() && result.verdict != Verdict::REFUTED) {
      result.notes.push_back(
          fmt::format("The search trusts that no variable is read before it is set, but the "
                      "compiler doubts it: {}.",
                      built.doubt));
    }
    return result;
  }

  // Gives the hunt's result if it refutes, or if the proof is hopeless and nothing would end it.
  std::optional<Result> hunt_first(ProgramPlayer& player, Result& proof) const {
    if (settings_.counts_all || settings_.shard) return std::nullopt;
    std::cerr << "the program is slow to search, so a hunt goes first\n";
    const Result result = hunted("the program is too slow to exhaust even at radius 1", 0.5);
    if (result.verdict == Verdict::REFUTED) return result;
    proof.run.notes = result.run.notes;
    if (settings_.time_limit) return std::nullopt;
    std::cerr << fmt::format("trying radius 1 for up to {} s\n", LONG_TRIAL.count());
    if (try_smallest_radius(player, settings_, LONG_TRIAL).finished) return std::nullopt;
    return result;
  }

  const std::filesystem::path& source_;
  const Settings& settings_;
  Player identity_;
  Command command_;
  Clock::time_point began_ = Clock::now();
};

}  // namespace

Result verify_program(const std::filesystem::path& source, const Settings& settings) {
  return Verification(source, settings).run();
}

}  // namespace kinghunt
