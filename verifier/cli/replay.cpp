// kinghunt replay: prints a stored game, or plays its start and replies against a player.
#include <fmt/format.h>

#include <algorithm>
#include <iostream>

#include "reports/input_error.hpp"
#include "reports/json.hpp"
#include "reports/jury_log.hpp"
#include "reports/notation.hpp"
#include "reports/text.hpp"
#include "verifier/cli/commands.hpp"
#include "verifier/grade/longest_defence.hpp"
#include "verifier/referee/defender.hpp"
#include "verifier/referee/stored_game.hpp"
#include "verifier/system/files.hpp"
#include "verifier/verdict/choice.hpp"

namespace kinghunt {
namespace {

struct ReplayOptions {
  std::filesystem::path game;  // A result.json or a counterexample.in; empty if `start` is given.
  std::string start;           // Eight numbers, as people type them.
  std::string replies;
  PlayerChoice player;         // If one is named, the game is played again.
  std::string format = "log";  // log, boards or icn.
  std::optional<int> max_moves;
};

struct Source {
  Refereed played;  // Unless `has_moves`, only its start and replies are known.
  bool has_moves = false;
  int max_moves = CONTEST_MOVE_LIMIT;
};

template <class Read>
auto reading(const std::string& origin, Read read) {
  try {
    return read();
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", printable(origin), error.what()));
  }
}

Source load_file(const std::filesystem::path& path) {
  const std::string text = read_file(path);
  return reading(path, [&]() -> Source {
    // By content too, for a result that comes through a pipe.
    if (path.extension() != ".json" && !text.contains('"')) {
      return {{parse_judge_input(text)}};
    }
    const Result result = parse_result(text);
    return {stored_game(result), true, result.max_moves};
  });
}

Source load(const ReplayOptions& options) {
  if (!options.game.empty()) return load_file(options.game);
  if (options.start.empty()) throw InputError("give a result.json, a counterexample.in or --start");
  return {{{.start = reading("--start", [&] { return parse_board(options.start); }),
            .replies = reading("--replies", [&] { return parse_replies(options.replies); })}}};
}

void print(const Refereed& played, std::string_view format) {
  std::cout << (format == "icn"      ? infinite_chess_notation(played.game)
                : format == "boards" ? board_log(played.game, played.cause,
                                                 pace_of(played.game, builtin_moves_needed))
                                     : jury_log(played.game, played.cause))
            << std::flush;
}

// A win against other replies than those asked for says less, so the user is told.
void note_departure(const std::vector<Square>& given, const std::vector<Square>& played) {
  const auto [wanted, made] = std::ranges::mismatch(given, played);
  if (given.empty() || made == played.end()) return;
  const auto number = made - played.begin() + 1;
  std::cerr << fmt::format("Black defends on its own from reply {}: the given {}.\n", number,
                           wanted == given.end() ? "replies end there" : "one is illegal now");
}

int replay(const ReplayOptions& options) {
  const Source source = load(options);
  const bool names_player = !options.player.name.empty() || !options.player.command.empty();
  if (source.has_moves && !names_player) {
    if (options.max_moves)
      throw InputError("--max-moves cannot change a stored game; add --player");
    print(source.played, options.format);
    return HOLDS;
  }

  const Game& script = source.played.game;
  require_legal_start(script.start);
  const std::unique_ptr<Contestant> white = make_contestant(options.player);
  if (!names_player) std::cerr << "White is the built-in strategy; --player names another.\n";
  const Refereed played = referee(*white, script.start, scripted(script.replies, defend_stubbornly),
                                  options.max_moves.value_or(source.max_moves));
  print(played, options.format);
  note_departure(script.replies, played.game.replies);
  return played.mate ? HOLDS : REFUTED;
}

}  // namespace

void add_replay(Subcommand program) {
  Subcommand command =
      program.add("replay", "Print a stored game, or play it again",
                  "  kinghunt replay kinghunt-report/result.json --format boards\n"
                  "  kinghunt replay kinghunt-report/result.json --player fixed.cpp");
  ReplayOptions& options = command.runs(replay);
  const Option game =
      command.option("game", "", options.game, "A result.json or a counterexample.in");
  command.option("--start", "TEXT", options.start, "A start to play from: eight numbers")
      .excludes(game);
  command
      .option("--replies", "TEXT", options.replies,
              "Black's steps from that start: two numbers each")
      .excludes(game);
  command.option("--player", "TEXT", options.player.name,
                 "Play against this player, or against -- COMMAND");
  command.takes_command(options.player.command);
  command
      .option("--format", "NAME", options.format,
              "The jury's log (the default), boards, or Infinite Chess Notation")
      .one_of({"log", "boards", "icn"});
  command.move_limit(options.max_moves);
}

}  // namespace kinghunt
