// Verifies many solutions, and then plays every one of them on the games that the others lost.
#pragma once

#include <functional>
#include <string>

#include "reports/grades.hpp"
#include "verifier/grade/solution_files.hpp"
#include "verifier/settings.hpp"

namespace kinghunt {

using ShowProgress = std::function<void(const std::string& line)>;

// The time limit of `settings` holds for each verification. `test_count` is 0 for no set of tests.
// After a stop, the solutions that were not reached are left unchecked.
Grades grade_solutions(const SolutionFiles& files, const Settings& settings, std::size_t test_count,
                       const ShowProgress& show_progress);

}  // namespace kinghunt
