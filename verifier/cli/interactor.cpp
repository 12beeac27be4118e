#include "reports/input_error.hpp"
#include "verifier/cli/commands.hpp"

namespace kinghunt {
int interactor(const InteractorOptions&) { throw InputError("not built yet"); }
}  // namespace kinghunt
