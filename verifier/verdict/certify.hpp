// Proves a submission: a C or C++ solution behind the prelude, or an exported strategy.
// docs/certify.md has the reasoning.
#pragma once

#include <filesystem>
#include <string>

#include "verifier/settings.hpp"

namespace kinghunt {

struct CertifyRequest {
  std::string name;                   // A file, or a built-in strategy.
  std::filesystem::path output;       // It is not written here, but must not be one of the inputs.
  std::filesystem::path checkpoints;  // A folder.
  bool within_range = false;          // Show the solution only starts that the statement allows.
};

struct Certified {
  Result result;
  std::string submission;
};

// One whole run, within the time limit of `settings`. Throws InputError or SystemError.
Certified certify(const CertifyRequest& request, const Settings& settings);

}  // namespace kinghunt
