#include "verifier/cli/subcommand.hpp"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <filesystem>
#include <iostream>
#include <map>
#include <optional>
#include <set>

#include "reports/input_error.hpp"
#include "reports/notation.hpp"
#include "reports/result.hpp"
#include "verifier/system/inheritance.hpp"

namespace kinghunt {

Option Option::required() { return Option(option_->required()); }
Option Option::excludes(Option other) { return Option(option_->excludes(other.option_)); }

// CLI11 alone would read 010 as eight.
Option Option::whole_number(int least, int most) {
  const auto check = [=](std::string& text) -> std::string {
    const std::optional<int> number = parse_whole(text);
    if (!number || *number < least || *number > most) {
      return fmt::format("{} is not a whole number from {} to {}", text, least, most);
    }
    text = std::to_string(*number);
    return "";
  };
  return Option(option_->transform(CLI::Validator(check, "")));
}

Option Option::one_of(const std::vector<std::string>& names) {
  return Option(option_->transform(CLI::IsMember(names, CLI::ignore_case)));
}

Option Option::byte_size() {
  return Option(option_->transform(CLI::AsSizeValue(false).description("")));
}

struct Subcommand::Invocation {
  std::function<int()> action;  // Of the command that was given.
  std::map<std::string, Words*> command_takers;
  std::map<std::string, Exit> usage_exits;
  std::set<const CLI::App*> report_writers;

  void take_command(Words& words) const {
    const auto dashes = std::ranges::find(words, "--");
    if (dashes == words.end() || !command_takers.contains(words[0])) return;
    if (dashes + 1 == words.end()) throw InputError("a command must follow --");
    command_takers.at(words[0])->assign(dashes + 1, words.end());
    words.erase(dashes, words.end());
  }
};

int Subcommand::run(Words words, void (*add_commands)(Subcommand)) {
  CLI::App app("Proves that a king and two rooks always mate, or shows how Black escapes.",
               "kinghunt");
  app.set_version_flag("--version", "kinghunt " KINGHUNT_VERSION);
  app.require_subcommand(0, 1);
  app.get_formatter()->column_width(28);
  app.footer(
      "Exit codes: 0 holds, 1 refuted, 2 bad input, 3 incomplete, 4 worse than the baseline.\n"
      "Each command has its own --help, with an example.");
  Invocation invocation;
  add_commands({app, invocation});

  invocation.take_command(words);
  std::ranges::reverse(words);
  try {
    app.parse(words);
  } catch (const CLI::Success& request) {
    return app.exit(request);
  } catch (const CLI::ParseError& error) {
    std::cerr << "kinghunt: " << error.what() << '\n';
    for (const auto& [name, code] : invocation.usage_exits) {
      if (app.got_subcommand(name)) return code;
    }
    return BAD_INPUT;
  }
  if (!invocation.action) {
    std::cerr << app.help();
    return BAD_INPUT;
  }
  const int code = invocation.action();
  if (!invocation.report_writers.contains(app.get_subcommands().front())) check_standard_output();
  return code;
}

Subcommand Subcommand::add(const char* name, const char* purpose, const char* examples) {
  return {*app_->add_subcommand(name, purpose)->footer(std::string("Example:\n") + examples),
          *invocation_};
}

Subcommand Subcommand::add_group(const char* name, const char* purpose, const char* examples) {
  const Subcommand group = add(name, purpose, examples);
  group.app_->require_subcommand(1);
  return group;
}

void Subcommand::set_action(std::function<int()> action) {
  app_->callback(
      [invocation = invocation_, action = std::move(action)] { invocation->action = action; });
}

template <class Value>
Option Subcommand::option(const char* names, const char* placeholder, Value& value,
                          const char* help) {
  return Option(app_->add_option(names, value, help)->type_name(placeholder));
}

template Option Subcommand::option(const char*, const char*, int&, const char*);
template Option Subcommand::option(const char*, const char*, std::uint64_t&, const char*);
template Option Subcommand::option(const char*, const char*, std::optional<int>&, const char*);
template Option Subcommand::option(const char*, const char*, std::string&, const char*);
template Option Subcommand::option(const char*, const char*, std::filesystem::path&, const char*);
template Option Subcommand::option(const char*, const char*, Words&, const char*);

void Subcommand::parsed_option(const char* names, const char* placeholder,
                               const std::function<void(const std::string&)>& parse,
                               const char* help) {
  app_->add_option_function(names, parse, help)->type_name(placeholder);
}

void Subcommand::flag(const char* names, bool& value, const char* help) {
  app_->add_flag(names, value, help);
}

template <class Value>
void Subcommand::move_limit(Value& value) {
  option("--max-moves", "N", value, "White must mate within N moves (80)")
      .whole_number(1, MAX_MOVE_LIMIT);
}

template void Subcommand::move_limit(int&);
template void Subcommand::move_limit(std::optional<int>&);

void Subcommand::takes_command(Words& command) {
  invocation_->command_takers[app_->get_name()] = &command;
}

void Subcommand::takes_all_words(Words& words) {
  app_->prefix_command();
  app_->parse_complete_callback([app = app_, &words] { words = app->remaining(); });
}

void Subcommand::writes_reports() { invocation_->report_writers.insert(app_); }

void Subcommand::called_by_judge(Exit code) {
  app_->positionals_at_end();
  invocation_->usage_exits[app_->get_name()] = code;
}

}  // namespace kinghunt
