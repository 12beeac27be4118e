#include "reports/input_error.hpp"
#include "verifier/cli/commands.hpp"

namespace kinghunt {
int queens_attacks(const std::vector<std::string>&) { throw InputError("not built yet"); }
int queens_count(const QueensOptions&) { throw InputError("not built yet"); }
}  // namespace kinghunt
