// The versions of C++ that a judge may build a submission as.
#pragma once

#include <array>

namespace kinghunt {

struct Standard {
  const char* name;
  const char* flag;
};

// Oldest first. Our own part of a submission does not build as C++11.
inline constexpr std::array<Standard, 5> STANDARDS = {{{"C++14", "-std=gnu++14"},
                                                       {"C++17", "-std=gnu++17"},
                                                       {"C++20", "-std=gnu++20"},
                                                       {"C++23", "-std=gnu++2b"},
                                                       {"C++26", "-std=gnu++2c"}}};

// The one that a verdict's counts and games come from.
inline constexpr const Standard* MAIN_STANDARD = &STANDARDS[2];

}  // namespace kinghunt
