#include "verifier/grade/grade.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "reports/text.hpp"
#include "reports/transcript.hpp"
#include "reports/wording.hpp"
#include "verifier/grade/test_set.hpp"
#include "verifier/referee/defender.hpp"
#include "verifier/system/machine.hpp"
#include "verifier/toolchain/source_file.hpp"
#include "verifier/verdict/choice.hpp"
#include "verifier/verdict/lost_game.hpp"

namespace kinghunt {
namespace {

// Each hang costs seconds. After this many, a solution plays no more of the spread tests.
constexpr int HANGS_WORTH_WAITING_FOR = 3;

// An endless game is stored up to the end of its first loop. As a test it must go on to the move
// limit. Only the player knows where its loop begins, so these are all the candidates.
std::vector<Game> unrolled_loops(const Game& game, int max_moves) {
  const std::vector<Board> boards = boards_of(game);
  std::vector<Game> unrolled;
  for (std::size_t first = 0; first < game.replies.size(); ++first) {
    if (relative(boards.at(2 * first + 1)) != relative(boards.back())) continue;
    std::vector<Square> steps = game.replies;
    for (std::size_t i = first; std::ssize(steps) < max_moves - 1; ++i) steps.push_back(steps[i]);
    unrolled.push_back({.start = game.start, .replies = std::move(steps)});
  }
  return unrolled;
}

class Grader {
 public:
  Grader(const SolutionFiles& files, const Settings& settings, const ShowProgress& show_progress)
      : settings_(settings),
        show_progress_(show_progress),
        grades_{
            .radius = settings.radius, .max_moves = settings.max_moves, .ignored = files.ignored} {
    for (const std::string& file : files.solutions) grades_.solutions.push_back({file});
  }

  Grades run(std::size_t test_count) {
    try {
      for (std::size_t i = 0; i < grades_.solutions.size(); ++i) verify(i);
      for (const Grade& grade : grades_.solutions) add_counterexample(grade);
      play_new_tests("counterexample", false);
      if (test_count != 0) complete_test_set(test_count);
    } catch (const Stopped& stopped) {
      grades_.warnings.push_back(fmt::format("Grading is unfinished: {}.", stopped.what()));
      grades_.tests.clear();
    }
    return std::move(grades_);
  }

 private:
  // Fills the build cache, so that the time limit is spent on games.
  void build(const std::string& file) const {
    make_contestant({file});
    if (!is_c_or_cpp(file) || !settings_.time_limit) return;
    // A search has a build of its own. No player mates at once everywhere, so this ends quickly.
    Settings brief = settings_;
    brief.radius = brief.max_moves = 1;
    brief.time_limit.reset();
    verify_player({file}, brief);
  }

  void verify(std::size_t index) {
    settings_.stop.throw_if_requested();
    Grade& grade = grades_.solutions[index];
    try {
      build(grade.file);
      reset_peak_memory();
      grade.result = verify_player({grade.file}, settings_);
    } catch (const std::runtime_error& error) {
      settings_.stop.throw_if_requested();
      grade.error = error.what();
    }
    show_progress_(fmt::format("[{}/{}] {}: {}", index + 1, grades_.solutions.size(), grade.file,
                               verdict_name(grade)));
    settings_.stop.throw_if_requested();
  }

  // As the interactor would.
  Refereed play(Contestant& white, const Game& script) const {
    Refereed played = referee(white, script.start, scripted(script.replies, defend_stubbornly),
                              settings_.max_moves);
    settings_.stop.throw_if_requested();
    return played;
  }

  // The game as it is, if the solution cannot be played again.
  [[nodiscard]] Game unrolled(const Game& endless, const std::string& file) const try {
    const std::unique_ptr<Contestant> white = make_contestant({file});
    for (const Game& loop : unrolled_loops(endless, settings_.max_moves)) {
      if (play(*white, loop).failure) return loop;
    }
    return endless;
  } catch (const std::runtime_error&) {
    settings_.stop.throw_if_requested();
    return endless;
  }

  void add_counterexample(const Grade& grade) {
    const Counterexample* example = grade.result ? grade.result->tally.counterexample() : nullptr;
    if (example == nullptr) return;
    const Game game =
        example->kind == Failure::ENDLESS ? unrolled(example->game, grade.file) : example->game;
    add_distinct(grades_.tests, make_test(game, "counterexample to " + grade.file));
  }

  // Plays every solution on the tests that have no outcomes yet.
  void play_new_tests(const char* noun, bool may_give_up) {
    std::vector<JuryTest*> tests;
    for (JuryTest& test : grades_.tests) {
      if (test.outcomes.empty()) tests.push_back(&test);
      test.outcomes.resize(grades_.solutions.size());
    }
    if (tests.empty()) return;
    show_progress_(fmt::format("Playing every solution on {}", counted(tests.size(), noun)));
    for (std::size_t solution = 0; solution < grades_.solutions.size(); ++solution) {
      Grade& grade = grades_.solutions[solution];
      if (!grade.result) continue;
      try {
        const std::unique_ptr<Contestant> white = make_contestant({grade.file});
        int hangs = 0;
        for (JuryTest* test : tests) {
          test->outcomes[solution] = play_test(*white, *test, *grade.result);
          if (test->outcomes[solution].failure == Failure::HANG) ++hangs;
          if (may_give_up && hangs == HANGS_WORTH_WAITING_FOR) break;
        }
      } catch (const std::runtime_error& error) {
        settings_.stop.throw_if_requested();
        grade.result->run.notes.push_back(
            fmt::format("It could not play every test: {}", error.what()));
      }
    }
  }

  TestOutcome play_test(Contestant& white, const JuryTest& test, Result& result) const {
    Refereed played = play(white, test.script);
    // As in a hunt, only a loss that repeats refutes: the machine may have stalled.
    if (played.failure && result.verdict != Verdict::REFUTED) played = play(white, test.script);
    const int moves = static_cast<int>(played.game.moves.size());
    if (played.failure && result.verdict != Verdict::REFUTED) {
      refute_by({*played.failure, played.cause, played.game},
                fmt::format("This game is from a test of kinghunt grade ({}).", test.origin),
                result);
    } else if (played.mate && result.verdict == Verdict::INCOMPLETE && !checked_nothing(result) &&
               moves > longest_seen(result)) {
      result.run.longest_game = played.game;
    }
    return {true, played.failure, moves};
  }

  void add_longest_game(const Grade& grade, std::size_t count) {
    if (!grade.result || grade.result->verdict == Verdict::REFUTED) return;
    const std::optional<Game>& seen = grade.result->run.longest_game;
    const std::optional<LongestGame>& proved = grade.result->tally.longest;
    const Game* game = seen ? &*seen : proved ? &proved->game : nullptr;
    if (game == nullptr || grades_.tests.size() >= count) return;
    JuryTest test = make_test(*game, "longest game of " + grade.file);
    if (test.builtin_moves.value_or(MAX_MOVE_LIMIT + 1) <= settings_.max_moves) {
      add_distinct(grades_.tests, std::move(test));
    }
  }

  void complete_test_set(std::size_t count) {
    std::vector<JuryTest>& tests = grades_.tests;
    keep_most_telling(tests, count);
    // At least half of the room that the counterexamples leave goes to the spread tests.
    const std::size_t with_longest_games = (tests.size() + count) / 2;
    for (const Grade& grade : grades_.solutions) add_longest_game(grade, with_longest_games);
    add_spread_tests(tests, count, settings_);
    play_new_tests("more test", true);
    assign_groups(tests);
    grades_.writes_tests = true;

    if (tests.size() < count) {
      grades_.warnings.push_back(fmt::format(
          "Only {} could be found that the built-in strategy wins within the move limit.",
          counted(tests.size(), "distinct test")));
    }
    for (std::size_t i = 0; i < grades_.solutions.size(); ++i) {
      const auto fails = [&](const JuryTest& test) { return test.outcomes[i].failure.has_value(); };
      if (verdict_name(grades_.solutions[i]) == name_of(Verdict::REFUTED) &&
          std::ranges::none_of(tests, fails)) {
        grades_.warnings.push_back(
            fmt::format("No test fails {}: the tests are too few, or its loss does not repeat.",
                        grades_.solutions[i].file));
      }
    }
  }

  const Settings& settings_;
  const ShowProgress& show_progress_;
  Grades grades_;
};

}  // namespace

Grades grade_solutions(const SolutionFiles& files, const Settings& settings, std::size_t test_count,
                       const ShowProgress& show_progress) {
  return Grader(files, settings, show_progress).run(test_count);
}

}  // namespace kinghunt
