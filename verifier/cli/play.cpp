// kinghunt play: a person is Black, in the terminal.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <iostream>
#include <random>
#include <set>

#include "reports/diagram.hpp"
#include "reports/input_error.hpp"
#include "reports/notation.hpp"
#include "reports/text.hpp"
#include "reports/transcript.hpp"
#include "strategy/rules.hpp"
#include "verifier/cli/commands.hpp"
#include "verifier/grade/longest_defence.hpp"
#include "verifier/referee/defender.hpp"
#include "verifier/referee/random_starts.hpp"
#include "verifier/system/files.hpp"
#include "verifier/verdict/choice.hpp"

namespace kinghunt {
namespace {

constexpr std::string_view PLAY_HELP =
    "  dx dy        step there, such as -1 0; or by compass: n ne e se s sw w nw\n"
    "  auto         let the interactor's defender choose this step\n"
    "  undo         take back your last step\n"
    "  save FILE    write the start and your steps as an input file\n"
    "  quit\n";

constexpr std::pair<std::string_view, Square> COMPASS[] = {
    {"n", {0, 1}},  {"ne", {1, 1}},   {"e", {1, 0}},  {"se", {1, -1}},
    {"s", {0, -1}}, {"sw", {-1, -1}}, {"w", {-1, 0}}, {"nw", {-1, 1}}};

struct PlayOptions {
  PlayerChoice player;
  std::string start;
  int max_moves = CONTEST_MOVE_LIMIT;
};

std::string list_replies(Steps legal) {
  std::vector<std::string> names;
  for (const auto& [name, step] : COMPASS) {
    if (legal.contains(step)) names.push_back(fmt::format("{} ({})", step_text(step), name));
  }
  return fmt::to_string(fmt::join(names, ", "));
}

std::optional<Square> typed_step(const std::string& line) try {
  for (const auto& [name, step] : COMPASS) {
    if (boost::to_lower_copy(line) == name) return step;
  }
  const std::vector<Square> steps = parse_replies(line);
  return steps.size() == 1 ? std::optional(steps[0]) : std::nullopt;
} catch (const InputError&) {
  return std::nullopt;
}

// A player cannot take a move back, so undo ends its game and plays a new one up to that point.
class Session {
 public:
  Session(Contestant& white, const Board& start, int max_moves)
      : white_(white), start_(start), max_moves_(max_moves) {}

  // Returns whether White lost the last game.
  bool run() {
    const Defender person = [this](const Game& game, const Board& now) { return ask(game, now); };
    for (;;) {
      const Refereed played = referee(white_, start_, scripted(script_, person), max_moves_);
      if (played.mate || played.failure) {
        std::cout << '\n'
                  << transcript(played.game, pace_of(played.game, builtin_moves_needed))
                  << (played.mate ? fmt::format("\nMate at move {}.\n", played.game.moves.size())
                                  : fmt::format("\nYou win. {}\n", printable(played.cause)));
        converse(played.game, nullptr);
      }
      if (quits_) return played.failure.has_value();
    }
  }

 private:
  std::optional<Square> ask(const Game& game, const Board& now) {
    const std::string& rule = game.rules.back();
    std::cout << fmt::format("\nMove {}: {}{}{}\n", game.moves.size(), to_text(game.moves.back()),
                             rule.empty() ? "" : fmt::format(" ({})", printable(rule)),
                             in_check(relative(now)) ? ", check" : "");
    const std::vector<Board> boards = boards_of(game);
    if (const std::optional<int> needed = builtin_moves_needed(boards.at(boards.size() - 2))) {
      std::cout << fmt::format("The built-in strategy would mate in {}.\n", *needed);
    }
    std::cout << draw_board(now);
    return converse(game, &now);
  }

  // Reads commands up to a legal step, an undo or the end. `now` is null once the game is over.
  std::optional<Square> converse(const Game& game, const Board* now) {
    const Steps legal = now != nullptr ? replies(relative(*now)) : Steps{0};
    for (;;) {
      std::cout << (legal.empty() ? "Type undo, save FILE or quit"
                                  : "Your steps: " + list_replies(legal))
                << "\n> " << std::flush;
      std::string line;
      if (!std::getline(std::cin, line)) line = "quit";
      boost::trim(line);
      const std::string word = boost::to_lower_copy(line.substr(0, line.find_first_of(" \t")));
      const std::optional<Square> step = typed_step(line);
      if (step && legal.contains(*step)) return step;
      if (word == "auto" && now != nullptr) return defend_stubbornly(game, *now);
      quits_ = word == "quit" || word == "q";
      if (quits_) return std::nullopt;

      if ((word == "undo" || word == "u") && !game.replies.empty()) {
        script_.assign(game.replies.begin(), game.replies.end() - 1);
        return std::nullopt;
      }
      if (word == "undo" || word == "u") {
        std::cout << "You have made no step yet.\n";
      } else if (word == "save") {
        save(game, boost::trim_copy(line.substr(word.size())));
      } else if (step || word == "auto") {
        std::cout << (legal.empty() ? "The game is over.\n" : "That square is attacked.\n");
      } else if (!line.empty()) {
        std::cout << PLAY_HELP;
      }
    }
  }

  void save(const Game& game, const std::string& file) try {
    if (file.empty()) throw InputError("name a file, as in: save game.in");
    if (std::filesystem::exists(file) && !saved_.contains(file)) {
      throw InputError(file + " exists; give another name");
    }
    replace_file(file, judge_input(game));
    saved_.insert(file);
    std::cout << "Saved " << printable(file) << ".\n";
  } catch (const std::runtime_error& error) {
    std::cout << "Not saved: " << printable(error.what()) << ".\n";
  }

  Contestant& white_;
  Board start_;
  int max_moves_;
  std::vector<Square> script_;  // The steps that the next game begins with.
  bool quits_ = false;
  std::set<std::string> saved_;  // Only these may be replaced.
};

int play_black(const PlayOptions& options) {
  Random random(std::random_device{}());
  const Board start = options.start.empty() ? draw_start(StartKind::UNIFORM, CONTEST_RADIUS, random)
                                            : parse_board(options.start);
  require_legal_start(start);
  const std::unique_ptr<Contestant> white = make_contestant(options.player);
  std::cout << fmt::format(
      "You are the black king. Last {} without being mated, or take a rook.\n{}\n"
      "Start: {}\n{}{}\n",
      counted(static_cast<std::uint64_t>(options.max_moves), "move"), PLAY_HELP, to_text(start),
      draw_board(start), BOARD_LEGEND);
  const bool white_lost = Session(*white, start, options.max_moves).run();
  std::cout << '\n';
  return white_lost ? REFUTED : HOLDS;
}

}  // namespace

void add_play(Subcommand program) {
  Subcommand command =
      program.add("play", "Be the black king against a player",
                  "  kinghunt play\n  kinghunt play solution.py --start '3 2 0 3 2 0 1 0'");
  PlayOptions& options = command.runs(play_black);
  command.option("player", "", options.player.name,
                 "best (the default), simple, a strategy file or a solution");
  command.takes_command(options.player.command);
  command.option("--start", "TEXT", options.start, "Eight numbers (a random start)");
  command.move_limit(options.max_moves);
}

}  // namespace kinghunt
