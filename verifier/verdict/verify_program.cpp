#include "verifier/verdict/verify_program.hpp"

#include <fmt/format.h>

#include <iostream>

#include "verifier/hunt/searched_runner.hpp"
#include "verifier/players/process/process.hpp"
#include "verifier/players/program/starts.hpp"
#include "verifier/players/program/unsearchable.hpp"
#include "verifier/referee/defender.hpp"
#include "verifier/system/files.hpp"
#include "verifier/toolchain/source_file.hpp"
#include "verifier/verdict/attempt.hpp"
#include "verifier/verdict/plan.hpp"
#include "verifier/verdict/program_proof.hpp"

namespace kinghunt {
namespace {

constexpr const char* OUTSIDE_NOTE =
    "If that only seeds a generator, times the program or looks for a test file, remove it, and a "
    "proof may follow. For C and C++, kinghunt certify fixes the seed by itself.";

constexpr const char* JUDGE_MACRO_NOTE =
    "The program mentions ONLINE_JUDGE, and was built with it defined. Kattis, DOMjudge and ejudge "
    "do not define it unless they are told to.";

class Verification {
 public:
  Verification(const std::filesystem::path& source, const Settings& settings)
      : source_(source),
        settings_(settings),
        text_(read_source(source)),
        identity_{PlayerKind::PROGRAM, source.string(), sha256(text_)} {}

  Result run() {
    Result result = attempt(open_result(identity_, settings_), [&](Result& found) {
      build_.emplace(source_, settings_.stop);
      const std::string name = settings_.shard ? build_->portable_name() : "";
      found = prove_or_hunt();
      if (found.shard) found.shard->build = name;
    });
    if (!result.tally.lines.empty()) result.player.source = text_;
    if (build_) result.notes.append_range(build_->notes());
    if (text_.contains("ONLINE_JUDGE")) result.notes.emplace_back(JUDGE_MACRO_NOTE);
    if (result.shard) result.shard->split = AbsoluteStarts::SPLIT;
    return result;
  }

 private:
  [[nodiscard]] Runner process() const { return process_runner({build_->real()}, settings_.stop); }

  Result prove_or_hunt() try { return prove(); } catch (const Unsearchable& reason) {
    std::cerr << reason.what() << ", so it cannot be proved\n";
    if (reason.game) {
      const Refereed played =
          referee(*process().make(), reason.game->start,
                  scripted(reason.game->replies(), defend_stubbornly), settings_.max_moves);
      if (played.failure) return plan_.refuted_by(played, settings_, reason.what());
    }
    return reason.looks_outside ? hunt_in_fixed_surroundings(reason.what())
                                : plan_.hunt({process()}, settings_, reason.what());
  } catch (const Stopped&) {
    throw;
  } catch (const Inconclusive& reason) {
    std::cerr << reason.what() << ", so it cannot be proved\n";
    return plan_.hunt({process()}, settings_, reason.what());
  }

  Result prove() {
    StartSpace starts{settings_.radius};
    if (settings_.start) starts.admit = [&](const Board&) { return *settings_.start; };
    ProgramProof proof(*build_, build_->source_name(), starts, settings_);
    Result result = plan_.prove_and_hunt(
        [&](const Settings& turn, Result& found, Bookmark* bookmark) {
          proof.search(AbsoluteStarts(turn), turn, found, bookmark);
        },
        {searched_runner(proof.player), process()}, proof.settings);
    proof.finish(result);
    if (settings_.audit && result.verdict == Verdict::PROVED)
      proof.audit(AbsoluteStarts(settings_), result);
    return result;
  }

  // Most programs look outside only to seed a generator that they never use. So the engine can
  // still find their faults, with the clock stopped.
  Result hunt_in_fixed_surroundings(const std::string& reason) {
    const ProgramImage image(build_->searched(), {build_->source_name(), build_->source_name()});
    const std::unique_ptr<Contestant> real = process_contestant({build_->real()});
    ProgramPlayer player(image, *real, settings_, {x86::Surroundings::FIXED});
    Result result = plan_.hunt({searched_runner(player), process()}, settings_, reason);
    if (result.verdict == Verdict::INCOMPLETE) result.notes.emplace_back(OUTSIDE_NOTE);
    return result;
  }

  const std::filesystem::path& source_;
  const Settings& settings_;
  std::string text_;
  Player identity_;
  std::optional<SearchableBuild> build_;
  Plan plan_{identity_};
};

}  // namespace

Result verify_program(const std::filesystem::path& source, const Settings& settings) {
  return Verification(source, settings).run();
}

}  // namespace kinghunt
