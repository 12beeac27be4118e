#include "verifier/players/strategy/strategy.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>
#include <cstdio>
#include <utility>

#include "reports/notation.hpp"
#include "strategy/adapter.hpp"
#include "verifier/search/player.hpp"

namespace kinghunt {
namespace {

FailedCall hang(int seconds) {
  return {NoMove::HANG, fmt::format("the strategy does not return within {} s", seconds)};
}

class AdaptedStrategy : public Contestant {
 public:
  explicit AdaptedStrategy(std::shared_ptr<Strategy> strategy)
      : strategy_(std::move(strategy)), caller_(*strategy_), rules_(strategy_->rules()) {}

  Answer begin(const Board& start) override {
    start_ = start;
    moves_ = 0;
    adapter_ = Adapter(start);
    return answer(nullptr);
  }

  Answer reply(Square step) override {
    adapter_.reply(step);
    const StrategyTurn previous = turn_;
    return answer(&previous);
  }

 private:
  Answer answer(const StrategyTurn* previous) {
    turn_ = {.position = adapter_.position(), .previous = previous};
    caller_.play({&turn_, 1});
    ++moves_;
    const auto [move, rule, no_move] = turn_.decision;
    if (no_move == NoMove::HIDDEN_STATE) {
      throw Unprovable(fmt::format("in the game from {}, at move {}, {}", to_text(start_), moves_,
                                   caller_.failure().cause));
    }
    if (no_move != NoMove::NONE)
      return Answer::failed(forfeit(turn_.decision).kind(), caller_.failure().cause);
    return {adapter_.play(move), rule == 0 ? "" : rules_[static_cast<std::size_t>(rule - 1)].name};
  }

  std::shared_ptr<Strategy> strategy_;
  Strategy::Caller caller_;
  std::vector<Rule> rules_;
  Adapter adapter_{Board{{0, 0}, {1, 1}, {1, 2}, {3, 1}}};
  Board start_{};
  int moves_ = 0;
  StrategyTurn turn_{};
};

}  // namespace

std::vector<Rule> Strategy::rules() const {
  std::vector<Rule> rules;
  for (const kinghunt_rules::Site& site :
       std::span(module_.rules, static_cast<std::size_t>(module_.rule_count))) {
    // A RULE in a template that is never instantiated takes a number and leaves no site.
    rules.push_back(site.name != nullptr ? Rule{site.name, site.file, site.line}
                                         : Rule{"(not compiled)"});
  }
  return rules;
}

void Strategy::note_exception() {
  try {
    throw;
  } catch (const std::exception& error) {
    std::snprintf(abandon_cause.data(), abandon_cause.size(), "throws an exception: %s",
                  error.what());
  } catch (...) {
    std::snprintf(abandon_cause.data(), abandon_cause.size(), "throws an exception");
  }
}

void Strategy::note_bad_arithmetic() {
  const BadArithmetic found = std::exchange(bad_arithmetic, {});
  const std::lock_guard lock(mutex_);
  if (first_bad_arithmetic_.at == nullptr || found.at->line < first_bad_arithmetic_.at->line)
    first_bad_arithmetic_ = found;
}

void Strategy::check_arithmetic() const {
  const auto [at, what] = first_bad_arithmetic_;
  if (at == nullptr) return;
  throw Unprovable(
      fmt::format("the strategy has undefined behaviour at {}:{}, so the judge's build could play "
                  "differently: {}",
                  at->file, at->line, what));
}

FailedCall Strategy::explain(const Death& death, int seconds) const {
  if (death.hung) return hang(seconds);
  if (death.signal == 0) {
    std::ranges::replace(abandon_cause, '\n', ' ');
    return {NoMove::CRASH, fmt::format("the strategy {}", abandon_cause.data())};
  }
  if (const std::string state = describe_state(death.address); !state.empty()) {
    return {NoMove::HIDDEN_STATE,
            fmt::format("the strategy changes {} during a game; keep state in Memory, the second "
                        "argument of play(), and fill tables at namespace scope",
                        state)};
  }
  return {NoMove::CRASH, "the strategy crashes with " + describe_signal(death.signal)};
}

std::size_t Strategy::Caller::fail(StrategyTurn& turn, FailedCall failure) {
  assert(failure.kind != NoMove::NONE);
  heap_.clear();
  failure_ = std::move(failure);
  turn.decision = {.no_move = failure_.kind};
  return 1;
}

// A hot loop would otherwise get its own copy of every way to fail.
[[gnu::noinline]] std::size_t Strategy::Caller::play(std::span<StrategyTurn> turns) {
  if (!strategy_.streams_) [[likely]]
    return play_guarded(turns);
  const std::unique_lock lock = strategy_.streams_->install();
  play_guarded(turns.first(1));
  if (!has_move(turns[0].decision) || StreamState::current() == *strategy_.streams_) return 1;
  return fail(turns[0],
              {NoMove::HIDDEN_STATE,
               "the strategy changes the format or the state of std::cout, std::cerr or std::clog "
               "during a game; set it once at namespace scope, or use fprintf"});
}

std::size_t Strategy::Caller::play_guarded(std::span<StrategyTurn> turns) {
  assert(!turns.empty());
  const auto question = [](const StrategyTurn& turn) {
    return Question{turn.position,
                    turn.previous != nullptr ? std::optional(turn.previous->memory) : std::nullopt};
  };
  if (strategy_.start_up_failure_) [[unlikely]]
    return fail(turns[0], *strategy_.start_up_failure_);
  if (strategy_.has_hung_.load(std::memory_order_relaxed)) [[unlikely]] {
    const std::lock_guard lock(strategy_.mutex_);
    if (std::ranges::contains(strategy_.hangs_, question(turns[0])))
      return fail(turns[0], hang(HANG_SECONDS));
    turns = turns.first(1);
  }

  Batch batch{turns.data(), static_cast<int>(turns.size()), &guard_ticks(), 0};
  std::optional<FailedCall> failure =
      strategy_.attempt(heap_, HANG_SECONDS, [&] { strategy_.module_.play(batch); });
  const auto last = static_cast<std::size_t>(batch.current);
  assert(last < turns.size());
  if (!failure && !heap_.holds_blocks()) [[likely]]
    return last + 1;

  if (!failure) {
    heap_.clear();
    if (last > 0)
      return play_guarded(turns.first((last + 1) / 2));  // Halve, to find which turn it was.
    failure = {NoMove::HIDDEN_STATE,
               "the strategy keeps heap memory from one move to the next; free it before play() "
               "returns, and keep state in Memory itself"};
  } else if (failure->kind == NoMove::HANG) {
    const std::lock_guard lock(strategy_.mutex_);
    strategy_.hangs_.push_back(question(turns[last]));
    strategy_.has_hung_ = true;
    if (strategy_.hangs_.size() >= strategy_.max_hangs_)
      strategy_.stop_.request("the strategy hangs too often to count every start");
  }
  return last + fail(turns[last], *failure);
}

std::shared_ptr<Strategy> start_builtin(const Module& module) {
  StrategyTurn first{{{1, 1}, {-1, 2}, {2, 0}}};
  Batch batch{&first, 1, &guard_ticks(), 0};
  module.play(batch);
  return std::make_shared<Strategy>(module);
}

std::unique_ptr<Contestant> strategy_contestant(std::shared_ptr<Strategy> strategy) {
  return std::make_unique<AdaptedStrategy>(std::move(strategy));
}

}  // namespace kinghunt
