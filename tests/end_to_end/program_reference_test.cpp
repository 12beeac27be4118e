// A plain reference for programs: a real process plays each game of a tree, and nothing is merged.
#include <fmt/format.h>

#include <random>

#include "reports/notation.hpp"
#include "strategy/rules.hpp"
#include "tests/support/solution.hpp"
#include "verifier/players/process/process.hpp"
#include "verifier/toolchain/native.hpp"
#include "verifier/verdict/program_checks.hpp"

namespace kinghunt::test {
namespace {

// Ways to remember a number below 3. `m` is the lvalue, and `now` is the number of moves made.
struct Hiding {
  const char* globals;
  const char* start;
  const char* file = "solution.c";
};

const std::array HIDINGS = {
    Hiding{"int cell;\n#define m cell", ""},
    Hiding{"#define m cell", "register int cell = 0;"},
    Hiding{"#define m cells[2]", "char* cells = malloc(5000); cells[2] = 0;"},
    Hiding{"#define m cell", "double cell = 0;"},
    Hiding{"#define m cell", "long double cell = 0;"},
    Hiding{"#define m f->kept",
           "struct { unsigned : 3, kept : 2, unset : 9; }* volatile f = malloc(4); f->kept = 0;"},
    Hiding{"_Thread_local short grid[99][99];\n#define m grid[a.piece[2].x & 1][7]", ""},
    Hiding{"#include <map>\n#define m cells[now / 9]", "std::map<int, int> cells;",
           "solution.cpp"}};

// What it remembers of the replies lies unused for some moves, and then changes a move.
Solution forgetful(const Hiding& hiding, std::mt19937& dice) {
  return {.globals = hiding.globals,
          .start = std::string("int now = 0;") + hiding.start,
          .think = fmt::format("if (now == 1 || now == {}) m = ((int)m + {} * x + y + 9) % 3;"
                               "Order other = rook_order(0, 1, -1 - (now > 3 ? (int)m : 0));"
                               "if (now++ > 3 && merit(a, other)) o = other;",
                               2 + dice() % 2, 1 + dice() % 2),
          .file = hiding.file};
}

class TreeComparison {
 public:
  // Black takes up to `widths[n]` of its replies to move n + 1.
  TreeComparison(ProgramPlayer& player, Contestant& real, std::vector<int> widths)
      : player_(player), worker_(player), real_(real), widths_(std::move(widths)) {}

  void compare(const std::vector<Board>& starts) {
    // First the engine learns which bytes matter.
    for (std::optional<std::uint64_t> learnt; learnt != player_.liveness.revision();) {
      learnt = player_.liveness.revision();
      walk(starts);
    }
    compares_ = true;
    walk(starts);
  }

  int wrong_moves = 0;
  int wrong_merges = 0;
  int merges = 0;

 private:
  void walk(const std::vector<Board>& starts) {
    for (const Board& start : starts) {
      ProgramTurn turn{.position = relative(start), .input = start.black};
      visit(turn);
    }
  }

  // Returns the real process's moves in the whole tree below.
  std::string visit(ProgramTurn& turn) {
    worker_.play({&turn, 1});
    REQUIRE(has_legal_move(turn));
    moves_.push_back(turn.decision.move);
    const Position position = after(turn.position, turn.decision.move);
    std::string future;
    if (moves_.size() <= widths_.size() && status(position) == Status::PLAYING) {
      int width = widths_[moves_.size() - 1];
      for (const Square step : replies(position)) {
        if (width-- == 0) break;
        ProgramTurn next{.previous = &turn, .position = after_reply(position, step), .input = step};
        future += visit(next);
      }
    } else if (compares_ && replay_inputs(real_, turn.inputs).game.moves != moves_) {
      ++wrong_moves;
    }
    if (compares_ && !future.empty()) {
      const auto [first, is_new] = futures_.try_emplace({turn.key.low, moves_.size()}, future);
      merges += is_new ? 0 : 1;
      wrong_merges += first->second == future ? 0 : 1;
    }
    moves_.pop_back();
    return fmt::format("({}{})", to_text(turn.decision.move), future);
  }

  ProgramPlayer& player_;
  ProgramPlayer::Worker worker_;
  Contestant& real_;
  std::vector<int> widths_;
  bool compares_ = false;
  std::vector<Move> moves_;
  std::map<std::pair<std::uint64_t, std::size_t>, std::string> futures_;
};

void compare_with_real_process(std::size_t style, std::size_t level,
                               const std::vector<Board>& starts, const std::vector<int>& widths) {
  std::mt19937 dice(4 * style + level);
  const Solution solution = forgetful(HIDINGS.at(style), dice);
  INFO(solution.start << " at -O" << level);
  const Sandbox box;
  const std::filesystem::path source = box.path(solution.write(box));
  const SearchableBuild build(source, {},
                              judge_compiler(source, {}).with({fmt::format("-O{}", level)}));
  const ProgramImage image(build.searched(), {solution.file, solution.file});
  const std::unique_ptr<Contestant> real = process_contestant({build.real()});
  ProgramPlayer player(image, *real, Settings{.memory_limit = UINT64_MAX});
  TreeComparison tree(player, *real, widths);
  tree.compare(starts);
  CHECK(tree.wrong_moves == 0);
  CHECK(tree.wrong_merges == 0);
  CHECK(tree.merges > 0);
}

}  // namespace

TEST_CASE("States with one key have one future, and it is the real process's", "[program]") {
  const std::size_t style = GENERATE(0U, 1U, 2U, 3U, 4U, 5U, 6U, 7U);
  compare_with_real_process(style, style % 4, {{{0, 0}, {-40, 1}, {1, -40}, {-9, -9}}},
                            {3, 3, 3, 3});
}

TEST_CASE("The search plays as real processes do from every start of radius 1", "[program][slow]") {
  const std::size_t style = GENERATE(0U, 1U, 2U, 3U, 4U, 5U, 6U, 7U);
  compare_with_real_process(style, (style + 2) % 4, smallest_starts({1}), {2, 2, 1, 1, 1});
}

}  // namespace kinghunt::test
