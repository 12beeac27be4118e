#include "reports/input_error.hpp"
#include "verifier/cli/commands.hpp"

namespace kinghunt {
int verify(const VerifyOptions&) { throw InputError("not built yet"); }
}  // namespace kinghunt
