#include "reports/input_error.hpp"
#include "verifier/cli/commands.hpp"

namespace kinghunt {
int show(const std::vector<std::string>&) { throw InputError("not built yet"); }
}  // namespace kinghunt
