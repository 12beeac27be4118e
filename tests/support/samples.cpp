#include "tests/support/samples.hpp"

#include "tests/support/sandbox.hpp"
#include "verifier/system/files.hpp"

namespace kinghunt::test {

Game longest_chase() {
  Game game{.start = {{0, 0}, {9, 9}, {8, 8}, {3, 0}}};
  game.moves.assign(MAX_MOVE_LIMIT, {KING, {-1, 0}});
  game.rules.assign(MAX_MOVE_LIMIT, std::string(500, 'r'));
  game.replies.assign(MAX_MOVE_LIMIT - 1, {-1, 0});
  return game;
}

std::string sample_file(const std::string& name) {
  return read_file(source_path("tests/fixtures/sample/" + name));
}

std::string format_1_text() {
  return read_file(source_path("tests/fixtures/reports/format-1.json"));
}

Result sample_proof(std::map<int, std::uint64_t> mate_lengths) {
  Result result{.player = {.name = "mine.cpp"}, .radius = 1, .max_moves = 80};
  result.player.rules = {{"open", "./src/mine.cpp", 7},
                         {"mate", "./src/mine.cpp", 9},
                         {"spare", "./src/mine.cpp", 12}};
  const RuleUse used{3, 1, relative(SAMPLE.start), SAMPLE.moves[0]};
  const Tally tally{.mate_lengths = std::move(mate_lengths),
                    .king_offsets = {{{2, 1}, {264, 0, 5}}},
                    .longest = LongestGame{1, SAMPLE},
                    .rule_uses = {used, used, {}}};
  result.total_starts = tally.won();
  conclude(result, {{true, tally}});
  return result;
}

Result result_holding(const Game& game, std::optional<Failure> kind) {
  Result result;
  result.max_moves = 80;
  if (kind) {
    result.tally.failures.push_back({.example = {*kind, "The cause.", game}});
  } else {
    result.tally.longest = {0, game};
  }
  return result;
}

}  // namespace kinghunt::test
