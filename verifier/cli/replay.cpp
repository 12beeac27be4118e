#include "reports/input_error.hpp"
#include "verifier/cli/commands.hpp"

namespace kinghunt {
int replay(const ReplayOptions&) { throw InputError("not built yet"); }
}  // namespace kinghunt
