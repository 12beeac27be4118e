// Rare faults, each a few edits to a solution in tests/fixtures/ordinary. All are model-written.
#pragma once

#include <string>
#include <vector>

namespace kinghunt::bench {

// Replaces the first occurrence.
struct Edit {
  std::string old_text;
  std::string new_text;
};

struct Fault {
  std::string file;  // Its extension names the solution to edit.
  std::vector<Edit> edits;

  // Throws if an edit does not apply.
  [[nodiscard]] std::string source() const;
};

std::vector<Fault> rare_faults();

}  // namespace kinghunt::bench
