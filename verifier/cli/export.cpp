// The two commands that write source: export and new.
#include <fmt/format.h>

#include <fstream>
#include <iostream>

#include "reports/embedded.hpp"
#include "reports/input_error.hpp"
#include "verifier/cli/commands.hpp"
#include "verifier/players/strategy/builtin.hpp"
#include "verifier/players/strategy/compiled.hpp"
#include "verifier/system/files.hpp"
#include "verifier/toolchain/prelude.hpp"

namespace kinghunt {
namespace {

namespace fs = std::filesystem;

void write_out(const fs::path& output, std::string_view text) {
  std::error_code absent;
  const fs::file_status status = fs::symlink_status(output, absent);
  if (output.empty()) {
    if (!(std::cout << text << std::flush)) throw InputError("cannot write to standard output");
  } else if (!fs::exists(status) || fs::is_regular_file(status) || fs::is_directory(status)) {
    replace_file(output, text);
  } else if (!(std::ofstream(output) << text << std::flush)) {  // A link or a device must stay one.
    throw InputError("cannot write to " + output.string());
  }
}

// Builds the very file that is written, and says what it asks of the judge's compiler.
void check_builds_alone(const Compiler& compiler, const std::string& submission,
                        const SubmissionNeeds& needs) {
  if (!needs.unset_variable.empty()) {
    std::cerr << "The submission needs GCC 12 or later until this variable is given a value: "
              << needs.unset_variable << '\n';
  }
  const Standard& oldest = *BuiltSubmission::oldest(compiler, submission).standard();
  if (&oldest != STANDARDS.data()) {
    std::cerr << "The strategy needs " << oldest.name << "; choose such a compiler at the judge.\n";
  }
}

struct SourceOptions {
  std::string strategy;
  fs::path output;  // Empty for standard output.
};

int export_submission(const SourceOptions& options) {
  const auto& [strategy, output] = options;
  const std::string name = strategy.empty() ? std::string(DEFAULT_STRATEGY) : strategy;
  const StrategySource source(name, stop_on_signals());
  for (const fs::path& input : source.bundle().files) {
    if (same_file(input, output)) {
      throw InputError(
          fmt::format("{} is the strategy's own source; choose another output", output.string()));
    }
  }

  const bool is_file = find_builtin(name) == nullptr;
  const SubmissionNeeds needs = is_file ? CompiledStrategy(source).needs() : SubmissionNeeds{};
  const std::string submission = write_submission(source, needs);
  if (submission.size() >= MAX_SUBMISSION_BYTES) {
    throw InputError(fmt::format("the submission would have {} bytes, and must stay under {}",
                                 submission.size(), MAX_SUBMISSION_BYTES));
  }
  if (is_file) check_builds_alone(source.compiler(), submission, needs);
  write_out(output, submission);
  std::cerr << fmt::format("{} bytes, SHA-256 {}\n", submission.size(), sha256(submission));
  return HOLDS;
}

int new_strategy(const SourceOptions& options) {
  const auto& [model, output] = options;
  const bool starter = model.empty() || model == "starter";
  if (!starter && find_builtin(model) == nullptr) {
    throw InputError(
        fmt::format("{} is not starter, simple or best; to name the new file, use -o", model));
  }
  if (fs::exists(output)) throw InputError(fmt::format("{} exists already", output.string()));
  write_out(output,
            embedded_file(starter ? "strategy/starter.cpp" : "strategy/builtin/" + model + ".cpp"));
  return HOLDS;
}

}  // namespace

void add_new(Subcommand program) {
  Subcommand command = program.add("new", "Print a commented strategy to edit",
                                   "  kinghunt new -o mine.cpp\n  kinghunt new simple -o mine.cpp");
  SourceOptions& options = command.runs(new_strategy);
  command.option("model", "", options.strategy, "starter (the default), simple or best");
  command.option("-o,--output", "FILE", options.output, "Where to write it (standard output)");
}

void add_export(Subcommand program) {
  Subcommand command = program.add("export", "Write a strategy as one file to submit",
                                   "  kinghunt export mine.cpp -o submission.cpp");
  SourceOptions& options = command.runs(export_submission);
  command.option("strategy", "", options.strategy, "best (the default), simple or a strategy file");
  command.option("-o,--output", "FILE", options.output, "Where to write it (standard output)");
}

}  // namespace kinghunt
