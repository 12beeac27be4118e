#include "verifier/verdict/other_builds.hpp"

#include <fmt/format.h>

#include <future>
#include <iostream>
#include <set>

#include "reports/input_error.hpp"
#include "reports/notation.hpp"
#include "verifier/verdict/attempt.hpp"
#include "verifier/verdict/strategy_search.hpp"

namespace kinghunt {
namespace {

// Nothing if the submission does not build as that standard either.
std::optional<CompiledStrategy> compile_variant(const StrategySource& source,
                                                const std::string& submission,
                                                BuildVariant variant) {
  if (!source.compiler().accepts(variant.standard->flag)) return std::nullopt;
  try {
    return CompiledStrategy(source, variant);
  } catch (const InputError&) {
    variant.lists_rules = false;
  }
  try {
    const BuiltSubmission builds(source.compiler(), submission, *variant.standard);
  } catch (const InputError&) {
    return std::nullopt;
  }
  return CompiledStrategy(source, variant);
}

std::uint64_t moves_chosen(const Result& result) {
  std::uint64_t sum = 0;
  for (const RuleUse& use : result.tally.rule_uses) sum += use.fired;
  return sum;
}

class OtherBuilds {
 public:
  OtherBuilds(const StrategySource& source, const CompiledStrategy& main, const Settings& settings,
              const Result& proof)
      : source_(source),
        needs_(main.needs()),
        submission_(write_submission(source, needs_)),
        settings_(settings),
        proof_(proof),
        proved_code_{main.code_hash()} {
    settings_.audit = false;
  }

  void check() {
    // The oldest standard's build also fills unset variables in another way, which saves a search.
    std::vector<std::future<std::optional<CompiledStrategy>>> builds;
    builds.reserve(STANDARDS.size());
    for (const Standard& standard : STANDARDS) {
      builds.push_back(std::async(
          settings_.threads > 1 ? std::launch::async : std::launch::deferred, compile_variant,
          std::cref(source_), std::cref(submission_), BuildVariant{&standard, builds.empty()}));
    }
    for (std::size_t i = 0; i < builds.size(); ++i) {
      std::optional<CompiledStrategy> build = builds[i].get();
      if (build && !proved_code_.contains(build->code_hash()) && judge_builds_alike(STANDARDS[i]))
        build.reset();
      const std::string difference = build ? difference_of(*build, STANDARDS[i]) : "";
      if (i == 0 && (!build || !difference.empty())) check_unset_variables();
      if (difference.empty()) continue;
      throw Unprovable(
          fmt::format("the strategy depends on the version of C++, perhaps by the order in which "
                      "an expression is evaluated: it is won as {}, but as {} {}",
                      MAIN_STANDARD->name, STANDARDS[i].name, difference));
    }
  }

 private:
  // Whether a judge gets the same machine code as with the main standard. Our own builds often
  // differ for no better reason than their checks.
  [[nodiscard]] bool judge_builds_alike(const Standard& standard) const try {
    return BuiltSubmission(source_.compiler(), submission_, standard).code_hash() ==
           BuiltSubmission(source_.compiler(), submission_, *MAIN_STANDARD).code_hash();
  } catch (const InputError&) {
    return false;
  }

  void check_unset_variables() {
    const std::string difference =
        difference_of(CompiledStrategy(source_, {.zeroes_unset = true}), *MAIN_STANDARD);
    if (difference.empty()) return;
    throw Unprovable(fmt::format(
        "the strategy reads a variable that it has not set{}: if such variables hold zero, {}",
        needs_.unset_variable.empty() ? "" : " (" + needs_.unset_variable + ")", difference));
  }

  // Empty if there is none.
  std::string difference_of(const CompiledStrategy& build, const Standard& standard) {
    if (proved_code_.contains(build.code_hash())) return "";
    if (build.needs().prints && !needs_.prints) return "it prints to standard output";
    std::cerr << fmt::format("searching again with another build, as {}\n", standard.name);
    Result result = open_result({}, settings_);
    search_build(build, settings_, result);
    if (const Counterexample* lost = result.tally.counterexample()) {
      return fmt::format("it loses from {} ({})", to_text(lost->game.start), lost->cause);
    }
    if (result.verdict == Verdict::INCOMPLETE) throw Stopped(result.reason);
    if (result.tally.mate_lengths != proof_.tally.mate_lengths ||
        moves_chosen(result) != moves_chosen(proof_))
      return "it plays other moves";
    proved_code_.insert(build.code_hash());
    return "";
  }

  const StrategySource& source_;
  SubmissionNeeds needs_;
  std::string submission_;
  Settings settings_;
  const Result& proof_;
  std::set<std::string> proved_code_;
};

}  // namespace

void check_other_builds(const StrategySource& source, const CompiledStrategy& main,
                        const Settings& settings, const Result& proof) {
  OtherBuilds(source, main, settings, proof).check();
}

}  // namespace kinghunt
