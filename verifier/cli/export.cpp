#include "reports/input_error.hpp"
#include "verifier/cli/commands.hpp"

namespace kinghunt {
int export_submission(const std::string&, const std::filesystem::path&) {
  throw InputError("not built yet");
}
int new_strategy(const std::string&, const std::filesystem::path&) {
  throw InputError("not built yet");
}
}  // namespace kinghunt
