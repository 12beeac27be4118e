#pragma once

// Not in namespace kinghunt, where a strategy would see names that its submission lacks.
namespace kinghunt_rules {

// Where a RULE is written.
struct Site {
  const char* name;
  const char* file;
  int line;
};

}  // namespace kinghunt_rules
