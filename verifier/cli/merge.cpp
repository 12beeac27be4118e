#include "reports/input_error.hpp"
#include "verifier/cli/commands.hpp"

namespace kinghunt {
int merge(const std::vector<std::filesystem::path>&, const ReportOptions&) {
  throw InputError("not built yet");
}
}  // namespace kinghunt
