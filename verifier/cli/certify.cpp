// kinghunt certify: proves a submission, and writes it.
#include "verifier/verdict/certify.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cstring>
#include <iostream>

#include "reports/input_error.hpp"
#include "reports/text.hpp"
#include "verifier/cli/commands.hpp"
#include "verifier/cli/publish.hpp"
#include "verifier/cli/report_files.hpp"
#include "verifier/cli/verify.hpp"
#include "verifier/system/files.hpp"

namespace kinghunt {
namespace {

namespace fs = std::filesystem;

struct CertifyOptions {
  CertifyRequest request;
  Settings settings;
  ReportOptions reports;
};

// An output that is a link, such as /dev/stdout, must stay one.
fs::path behind_links(const fs::path& output) { return fs::weakly_canonical(fs::absolute(output)); }

// A mistake here should not wait until the proof is done.
void check_output(const CertifyOptions& options) {
  const fs::path& output = options.request.output;
  if (options.request.name.empty() || output.empty())
    throw InputError(
        "give the solution and the file to write: kinghunt certify FILE -o SUBMISSION");
  if (same_file(output, options.reports.baseline))
    throw InputError(output.string() + " is the baseline; choose another output");
  if (fs::exists(output) && !fs::is_regular_file(output))
    throw InputError(output.string() + " is not a regular file; choose another output");
  const fs::path target = behind_links(output);
  if (same_file(target.parent_path(), options.reports.out) &&
      (is_report_name(target.filename()) || target.extension() == ".checkpoint")) {
    throw InputError(output.string() + " could be one of the reports; choose another output");
  }
  if (access(target.parent_path().c_str(), W_OK) != 0)
    throw SystemError(fmt::format("cannot write {}: {}", output.string(), std::strerror(errno)));
}

// What must be said beside the name of a submission, lest it be taken for more than it is.
std::string caveats(const Result& result, const CertifyRequest& request) {
  std::string text;
  if (result.shard) text += " It is proved only once all its shards are merged.";
  if (result.radius < CONTEST_RADIUS || result.max_moves > CONTEST_MOVE_LIMIT) {
    text += fmt::format(" The contest needs more: radius {} and {} moves.", CONTEST_RADIUS,
                        CONTEST_MOVE_LIMIT);
  }
  if (request.name.ends_with(".c") && request.output.extension() != ".c")
    text += " Submit it as C.";
  return text.empty() ? "" : "\n " + text;
}

int certify_and_write(const CertifyOptions& options) {
  Settings settings = options.settings;
  check_settings(settings);
  settings.stop = stop_on_signals();
  const Publisher publisher(options.reports);
  check_output(options);
  publisher.expect(settings.radius, settings.max_moves);
  CertifyRequest request = options.request;
  request.checkpoints = options.reports.out;
  const auto [result, submission] = certify(request, settings);
  const int exit_code = publisher.publish(result);
  if (exit_code != HOLDS) return exit_code;
  replace_file(behind_links(request.output), submission);
  std::cout << fmt::format("Submission: {}{}\n", printable(request.output.string()),
                           caveats(result, request));
  return HOLDS;
}

}  // namespace

void add_certify(Subcommand program) {
  Subcommand command =
      program.add("certify", "Put a C or C++ solution behind a prelude, and prove that submission",
                  "  kinghunt certify solution.cpp -o submission.cpp");
  CertifyOptions& options = command.runs(certify_and_write);
  command.option("file", "", options.request.name, "A C or C++ solution, or a strategy");
  command.option("-o,--output", "SUBMISSION", options.request.output,
                 "The file to submit, written only on exit 0");
  command.flag("--within-range", options.request.within_range,
               "Show the solution only starts within the radius (chosen by itself when needed)");
  add_claim_options(command, options.settings);
  add_report_options(command, options.reports);
  add_limit_options(command, options.settings);
}

}  // namespace kinghunt
