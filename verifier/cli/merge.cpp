// kinghunt merge: one verdict and one set of reports for the shards of a proof.
#include <fmt/format.h>

#include "reports/input_error.hpp"
#include "reports/text.hpp"
#include "verifier/cli/commands.hpp"
#include "verifier/cli/publish.hpp"
#include "verifier/cli/report_files.hpp"
#include "verifier/system/files.hpp"
#include "verifier/verdict/merger.hpp"

namespace kinghunt {
namespace {

struct MergeOptions {
  std::vector<std::string> shards;
  ReportOptions reports;
};

int merge(const MergeOptions& options) {
  const auto& [shards, reports] = options;
  Merger merger;
  for (const std::string& path : shards) {
    merger.add(printable(path), read_result(path));
    if (same_file(path, reports.out / RESULT_FILE)) {
      throw InputError(fmt::format("--out would replace the shard {}; give another folder", path));
    }
  }
  return Publisher(reports).publish(merger.finish());
}

}  // namespace

void add_merge(Subcommand program) {
  Subcommand command = program.add("merge", "Join the shards of verify or certify",
                                   "  kinghunt merge shard-*/result.json --out merged");
  MergeOptions& options = command.runs(merge);
  command.option("results", "", options.shards, "The result.json of each shard").required();
  add_report_options(command, options.reports);
}

}  // namespace kinghunt
