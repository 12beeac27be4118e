// The command line: options in, exit code out.
#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <csignal>
#include <iostream>
#include <regex>

#include "reports/input_error.hpp"
#include "verifier/cli/commands.hpp"
#include "verifier/system/machine.hpp"
#include "verifier/system/stop.hpp"

namespace kinghunt {
namespace {

constexpr int MAX_THREADS = 1024;
constexpr int MAX_SHARDS = 10'000;
constexpr std::uint64_t MIN_MEMORY = 32 << 20;

// CLI11 alone would read 010 as eight.
CLI::Validator whole_number(int least, int most) {
  const auto check = [=](std::string& text) -> std::string {
    if (!std::regex_match(text, std::regex(R"(\+?\d{1,9})")) || std::stoi(text) < least ||
        std::stoi(text) > most) {
      return fmt::format("{} is not a whole number from {} to {}", text, least, most);
    }
    text = std::to_string(std::stoi(text));
    return "";
  };
  return {check, ""};
}

Shard parse_shard(const std::string& text) {
  std::smatch parts;
  if (std::regex_match(text, parts, std::regex(R"( *(\d{1,9}) */ *(\d{1,9}) *)"))) {
    Shard shard{std::stoi(parts[1]), std::stoi(parts[2])};
    if (1 <= shard.index && shard.index <= shard.count && shard.count <= MAX_SHARDS) return shard;
  }
  throw InputError(fmt::format("--shard: {} is not I/N with 1 <= I <= N <= {}", text, MAX_SHARDS));
}

class CommandLine {
 public:
  CommandLine() {
    app_.set_version_flag("--version", "kinghunt " KINGHUNT_VERSION);
    app_.require_subcommand(0, 1);
    app_.get_formatter()->column_width(28);
    app_.footer(
        "Exit codes: 0 holds, 1 refuted, 2 bad input, 3 incomplete, 4 worse than the baseline.\n"
        "Each command has its own --help, with an example.");
    add_verify();
    add_new();
    add_export();
    add_merge();
    add_replay();
    add_show();
    add_interactor();
    add_queens();
  }

  int run(std::vector<std::string> words) {
    if (!words.empty() && (words[0] == "verify" || words[0] == "replay")) take_command(words);
    std::reverse(words.begin(), words.end());
    try {
      app_.parse(words);
    } catch (const CLI::Success& request) {
      return app_.exit(request);
    } catch (const CLI::ParseError& error) {
      // A judge would read exit 2 as the solution's fault. Every dialect blames itself for 3.
      if (app_.got_subcommand("interactor")) throw Stopped(error.what());
      throw;
    }
    if (action_) return action_();
    std::cerr << app_.help();
    return BAD_INPUT;
  }

 private:
  void take_command(std::vector<std::string>& words) {
    const auto dashes = std::find(words.begin(), words.end(), "--");
    if (dashes == words.end()) return;
    player_.command.assign(dashes + 1, words.end());
    words.erase(dashes, words.end());
    if (player_.command.empty()) throw InputError("a command must follow --");
  }

  CLI::App& command(CLI::App& parent, const char* name, const char* purpose, const char* examples,
                    std::function<int()> action) {
    CLI::App& added = *parent.add_subcommand(name, purpose);
    added.footer(std::string("Example:\n") + examples);
    added.callback([this, action = std::move(action)] { action_ = action; });
    return added;
  }

  template <class Number>
  static void add_move_limit(CLI::App& app, Number& moves) {
    app.add_option("--max-moves", moves, "White must mate within N moves (80)")
        ->type_name("N")
        ->transform(whole_number(1, MAX_MOVE_LIMIT));
  }

  void add_reports(CLI::App& app) {
    app.add_option("--out", reports_.out, "Folder for the reports (kinghunt-report)")
        ->type_name("DIR");
    app.add_option("--baseline", reports_.baseline, "Exit 4 if worse than this result.json")
        ->type_name("FILE");
  }

  void add_output(CLI::App& app) {
    app.add_option("-o,--output", output_, "Where to write it (standard output)")
        ->type_name("FILE");
  }

  void add_verify() {
    CLI::App& app = command(
        app_, "verify", "Prove that a player always mates, or find a counterexample",
        "  kinghunt verify mine.cpp --audit\n  kinghunt verify --time-limit 60 -- ruby solution.rb",
        [this] {
          return verify({player_, settings_, reports_});
        });
    settings_.threads = usable_cores();
    settings_.memory_limit = usable_memory() / 2;
    app.add_option("player", player_.name,
                   "best (the default), simple, a strategy file or a solution")
        ->type_name("");
    app.add_option("--radius", settings_.radius, "Starts have coordinates within N (10)")
        ->type_name("N")
        ->transform(whole_number(1, MAX_RADIUS));
    add_move_limit(app, settings_.max_moves);
    app.add_flag("--all", settings_.counts_all,
                 "Go on after a failure and count every losing start");
    app.add_flag("--audit", settings_.audit,
                 "Have the independent checker confirm a strategy's proof");
    add_reports(app);
    app.add_option("--threads", settings_.threads, "Threads (one per usable core)")
        ->type_name("N")
        ->transform(whole_number(1, MAX_THREADS));
    app.add_option("--time-limit", settings_.time_limit,
                   "Stop as incomplete after this long (none; 30 for a hunt)")
        ->type_name("SECONDS");
    app.add_option("--memory-limit", settings_.memory_limit,
                   "Such as 512M or 4G (half of the usable memory)")
        ->transform(CLI::AsSizeValue(false).description(""))
        ->type_name("SIZE");
    app.add_option_function<std::string>(
           "--shard", [this](const std::string& text) { settings_.shard = parse_shard(text); },
           "Search only part I of N, for kinghunt merge")
        ->type_name("I/N");
    app.add_option("--seed", settings_.seed, "Seed of a hunt and of sampled starts (1)")
        ->type_name("N")
        ->transform(whole_number(0, 999'999'999));
    app.parse_complete_callback([this] {
      if (const double seconds = settings_.time_limit.value_or(1);
          !(seconds > 0 && seconds <= 1e9)) {
        throw InputError("--time-limit: give a number of seconds above 0 and up to 1e9");
      }
      if (settings_.audit && settings_.shard)
        throw InputError("--audit checks a whole proof, so it cannot go with --shard");
      if (settings_.memory_limit < MIN_MEMORY)
        throw InputError("--memory-limit: give at least 32M");
    });
  }

  void add_new() {
    CLI::App& app = command(app_, "new", "Print a commented strategy to edit",
                            "  kinghunt new -o mine.cpp\n  kinghunt new simple -o mine.cpp",
                            [this] { return new_strategy(player_.name, output_); });
    app.add_option("model", player_.name, "starter (the default), simple or best")->type_name("");
    add_output(app);
  }

  void add_export() {
    CLI::App& app = command(app_, "export", "Write a strategy as one file to submit",
                            "  kinghunt export mine.cpp -o submission.cpp",
                            [this] { return export_submission(player_.name, output_); });
    app.add_option("strategy", player_.name, "best (the default), simple or a strategy file")
        ->type_name("");
    add_output(app);
  }

  void add_merge() {
    CLI::App& app = command(app_, "merge", "Join the results of verify --shard",
                            "  kinghunt merge shard-*/result.json --out merged", [this] {
                              return merge({words_.begin(), words_.end()}, reports_);
                            });
    app.add_option("results", words_, "The result.json of each shard")->type_name("")->required();
    add_reports(app);
  }

  void add_replay() {
    CLI::App& app = command(app_, "replay", "Print a stored game, or play it again",
                            "  kinghunt replay kinghunt-report/result.json --format boards\n"
                            "  kinghunt replay kinghunt-report/result.json --player fixed.cpp",
                            [this] {
                              if (!player_.name.empty() || !player_.command.empty())
                                replay_.player = player_;
                              return replay(replay_);
                            });
    CLI::Option* game =
        app.add_option("game", replay_.game, "A result.json or a counterexample.in")->type_name("");
    app.add_option("--start", replay_.start, "A start to play from: eight numbers")->excludes(game);
    app.add_option("--replies", replay_.replies, "Black's steps from that start: two numbers each")
        ->excludes(game);
    app.add_option("--player", player_.name, "Play against this player, or against -- COMMAND");
    app.add_option("--format", replay_.format,
                   "The jury's log (the default), boards, or Infinite Chess Notation")
        ->transform(CLI::IsMember({"log", "boards", "icn"}, CLI::ignore_case))
        ->type_name("NAME");
    add_move_limit(app, replay_.max_moves);
  }

  void add_show() {
    CLI::App& app =
        command(app_, "show", "Draw a position BX BY R1X R1Y R2X R2Y KX KY, with the best move",
                "  kinghunt show 3 2 0 3 2 0 1 0",
                [this] { return show(app_.get_subcommand("show")->remaining()); });
    app.prefix_command();  // "-1,2" is a square, not an option.
  }

  void add_interactor() {
    CLI::App& app = command(app_, "interactor", "Referee a solution inside a judge",
                            "  kinghunt interactor --dialect testlib input.txt output.txt",
                            [this] { return interactor(interactor_); });
    app.add_option("--dialect", interactor_.dialect, "The judge's conventions")
        ->required()
        ->transform(CLI::IsMember({"testlib", "ejudge", "kattis"}, CLI::ignore_case))
        ->type_name("NAME");
    add_move_limit(app, interactor_.max_moves);
    app.add_option("arguments", interactor_.arguments, "As the judge passes them")->type_name("");
    app.positionals_at_end();
  }

  void add_queens() {
    CLI::App& queens = *app_.add_subcommand("queens", "Two small board programs");
    queens.require_subcommand(1)->footer("Example:\n  kinghunt queens count 8");
    command(queens, "attacks", "Print the squares that a queen attacks on the 8x8 board",
            "  kinghunt queens attacks d4", [this] { return queens_attacks(words_); })
        .add_option("square", words_, "Such as d4")
        ->type_name("")
        ->required();
    CLI::App& count =
        command(queens, "count", "Count the solutions of the N-queens puzzle",
                "  kinghunt queens count 8 --draw", [this] { return queens_count(queens_); });
    count.add_option("N", queens_.size, "The size of the board")->type_name("")->required();
    count.add_flag("--draw", queens_.draw, "Draw one solution");
    count.add_flag("--list", queens_.list, "List every solution");
  }

  CLI::App app_{"Proves that a king and two rooks always mate, or shows how Black escapes.",
                "kinghunt"};
  std::function<int()> action_;
  PlayerChoice player_;
  Settings settings_;
  ReportOptions reports_;
  ReplayOptions replay_;
  InteractorOptions interactor_;
  QueensOptions queens_;
  std::filesystem::path output_;
  std::vector<std::string> words_;
};

}  // namespace
}  // namespace kinghunt

int main(int argc, char** argv) {
  using namespace kinghunt;
  std::signal(SIGPIPE, SIG_IGN);  // A closed pipe must not cost the reports or the exit code.
  const auto complain = [](const std::exception& error, Exit code) {
    std::cerr << "kinghunt: " << error.what() << '\n';
    return code;
  };
  try {
    return CommandLine().run({argv + 1, argv + argc});
  } catch (const Stopped& stopped) {
    return complain(stopped, INCOMPLETE);
  } catch (const std::bad_alloc&) {
    return complain(Stopped("the machine ran out of memory"), INCOMPLETE);
  } catch (const std::exception& error) {
    return complain(error, BAD_INPUT);
  }
}
