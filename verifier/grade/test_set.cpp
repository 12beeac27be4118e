#include "verifier/grade/test_set.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "verifier/grade/longest_defence.hpp"
#include "verifier/referee/random_starts.hpp"

namespace kinghunt {
namespace {

struct Recipe {
  const char* origin;
  StartKind kind;
  int draws;  // The one that takes the built-in strategy longest is kept.
};

// Taken in turn. Most starts lie far from Black, as most of the statement's tests are hard.
constexpr Recipe RECIPES[] = {{"crowded", StartKind::CROWDED, 1},
                              {"extreme", StartKind::EXTREME, 1},
                              {"hard", StartKind::UNIFORM, 16},
                              {"aligned", StartKind::ALIGNED, 1},
                              {"hard", StartKind::EXTREME, 16}};

constexpr std::size_t ATTEMPTS_PER_TEST = 50;

std::optional<JuryTest> draw_test(const Recipe& recipe, const std::vector<JuryTest>& taken,
                                  const Settings& settings, Random& random) {
  std::optional<JuryTest> hardest;
  for (int draw = 0; draw < recipe.draws; ++draw) {
    const Board start = draw_start(recipe.kind, settings.radius, random);
    const auto same_start = [&](const JuryTest& test) { return test.script.start == start; };
    if (std::ranges::any_of(taken, same_start)) continue;
    const LongestDefence defence = longest_defence(start);
    const int moves = static_cast<int>(defence.replies.size()) + 1;
    if (!defence.ends_in_mate || moves > settings.max_moves) continue;
    if (!hardest || moves > hardest->builtin_moves) {
      hardest = {{.start = start, .replies = defence.replies}, recipe.origin, moves};
    }
  }
  return hardest;
}

std::set<std::size_t> solutions_failed(const JuryTest& test) {
  std::set<std::size_t> failed;
  for (std::size_t solution = 0; solution < test.outcomes.size(); ++solution) {
    if (test.outcomes[solution].failure) failed.insert(solution);
  }
  return failed;
}

}  // namespace

JuryTest make_test(const Game& game, std::string origin) {
  return {{.start = game.start, .replies = game.replies},
          std::move(origin),
          builtin_moves_needed(game.start)};
}

void add_distinct(std::vector<JuryTest>& tests, JuryTest test) {
  const auto same_input = [&](const JuryTest& other) {
    return other.script.start == test.script.start && other.script.replies == test.script.replies;
  };
  if (std::ranges::none_of(tests, same_input)) tests.push_back(std::move(test));
}

// The greedy algorithm for set cover.
void keep_most_telling(std::vector<JuryTest>& tests, std::size_t count) {
  if (tests.size() <= count) return;
  std::set<std::size_t> caught;
  const auto newly_caught = [&](const JuryTest& test) {
    return std::ranges::count_if(solutions_failed(test),
                                 [&](std::size_t solution) { return !caught.contains(solution); });
  };
  for (auto next = tests.begin(); std::cmp_less(next - tests.begin(), count); ++next) {
    std::iter_swap(next, std::ranges::max_element(next, tests.end(), {}, newly_caught));
    caught.merge(solutions_failed(*next));
  }
  tests.resize(count);
}

void add_spread_tests(std::vector<JuryTest>& tests, std::size_t count, const Settings& settings) {
  Random random(settings.seed);
  for (std::size_t attempt = 0; tests.size() < count && attempt < ATTEMPTS_PER_TEST * count;
       ++attempt) {
    settings.stop.throw_if_requested();
    const Recipe& recipe = RECIPES[attempt % std::size(RECIPES)];
    if (std::optional<JuryTest> test = draw_test(recipe, tests, settings, random)) {
      tests.push_back(std::move(*test));
    }
  }
}

void assign_groups(std::vector<JuryTest>& tests) {
  std::ranges::stable_sort(
      tests, {}, [](const JuryTest& test) { return test.builtin_moves.value_or(MAX_MOVE_LIMIT); });
  const auto [easy, middle, hard] = TEST_GROUPS;
  const int all = easy.tests + middle.tests + hard.tests;
  const int count = static_cast<int>(tests.size());
  // Three tests are enough for every group to have one.
  const int last_easy = std::max(1, count * easy.tests / all);
  const int last_middle = std::max(2, count * (easy.tests + middle.tests) / all);
  int number = 0;
  for (JuryTest& test : tests) {
    ++number;
    test.group = number <= last_easy ? 1 : number <= last_middle ? 2 : 3;
  }
}

}  // namespace kinghunt
