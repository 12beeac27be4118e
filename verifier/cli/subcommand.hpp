// How a command declares its options. Only subcommand.cpp includes CLI11, which is slow to compile.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace CLI {
class App;
class Option;
}  // namespace CLI

namespace kinghunt {

enum Exit : int { HOLDS = 0, REFUTED = 1, BAD_INPUT = 2, INCOMPLETE = 3, WORSE_THAN_BASELINE = 4 };

class Option {
 public:
  explicit Option(CLI::Option* option) : option_(option) {}

  Option required();
  Option excludes(Option other);
  Option whole_number(int least, int most);
  Option one_of(const std::vector<std::string>& names);  // In any letter case.
  Option byte_size();                                    // Such as 512M.

 private:
  CLI::Option* option_;
};

// The program itself, or one of its commands.
class Subcommand {
 public:
  using Words = std::vector<std::string>;

  // Builds the program's command line with `add_commands`, and runs the command that `words` names.
  static int run(Words words, void (*add_commands)(Subcommand program));

  Subcommand add(const char* name, const char* purpose, const char* examples);
  // A command that only holds others.
  Subcommand add_group(const char* name, const char* purpose, const char* examples);

  // `action` returns the exit code or throws. Its argument is returned here, for options to fill.
  template <class Options>
  Options& runs(int (*action)(const Options&)) {
    const auto options = std::make_shared<Options>();
    set_action([=] { return action(*options); });
    return *options;
  }

  // `names` without a dash make a positional argument. subcommand.cpp lists the types of value.
  template <class Value>
  Option option(const char* names, const char* placeholder, Value& value, const char* help);
  void parsed_option(const char* names, const char* placeholder,
                     const std::function<void(const std::string&)>& parse, const char* help);
  void flag(const char* names, bool& value, const char* help);
  // --max-moves, for an int or an optional one.
  template <class Value>
  void move_limit(Value& value);

  // Takes the words after "--".
  void takes_command(Words& command);
  // Takes every word as it is, even one that looks like an option.
  void takes_all_words(Words& words);
  // Its exit code stands even if standard output cannot be written. Other commands then exit 2.
  void writes_reports();
  // Takes no options after the first positional argument, and gives `code` for a usage error.
  void called_by_judge(Exit code);

 private:
  struct Invocation;

  Subcommand(CLI::App& app, Invocation& invocation) : app_(&app), invocation_(&invocation) {}
  void set_action(std::function<int()> action);

  CLI::App* app_;
  Invocation* invocation_;
};

}  // namespace kinghunt
